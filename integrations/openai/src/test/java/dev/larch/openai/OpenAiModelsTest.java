package dev.larch.openai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.testing.Diary;
import dev.larch.testing.ModelContract;
import dev.larch.testing.Reply;
import dev.larch.testing.WordEmbedder;
import org.junit.jupiter.api.Test;

class OpenAiModelsTest extends ModelContract {
    @Override
    protected LanguageModel languageModel(int retries) {
        return OpenAiEndpoint.builder(server.url()).retries(retries).build().languageModel("scripted");
    }

    @Override
    protected Embedder embedder() {
        return OpenAiEndpoint.builder(server.url()).build().embedder("remote");
    }

    @Test
    void promptsStayBoundedAsOneTopicGrows() {
        // No two of these fit a summary, so every node up to the root takes a call, whatever the trees' shapes.
        server.otherwise(Reply.text("Ada wrote down what to bring" + ", and what to bring".repeat(30) + "."));
        try (Larch larch = Larch.builder()
                .embedder(new WordEmbedder())
                .summarizer(languageModel(0).summarizer())
                .inMemory()) {
            MemorySpace space = larch.space("ada");
            space.rememberAll(Diary.entries(Integer.getInteger("larch.memories", 600)));
            space.awaitSummaries();
        }

        assertThat(server.requests()).allMatch(request -> request.prompt().length() < 14_000);
        assertThat(server.requests())
                .anyMatch(request -> request.prompt().contains("be specific"))
                .anyMatch(request -> request.prompt().contains("give an overview"));
    }
}
