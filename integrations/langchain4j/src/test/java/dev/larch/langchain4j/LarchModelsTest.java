package dev.larch.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.model.scoring.ScoringModel;
import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.testing.ModelContract;
import dev.larch.testing.WordEmbedder;
import org.junit.jupiter.api.Test;

class LarchModelsTest extends ModelContract {
    @Override
    protected LanguageModel languageModel(int retries) {
        return LarchModels.languageModel(OpenAiChatModel.builder()
                .baseUrl(server.url().toString())
                .modelName("scripted")
                .maxRetries(retries)
                .build());
    }

    @Override
    protected Embedder embedder() {
        return LarchModels.embedder(
                OpenAiEmbeddingModel.builder()
                        .baseUrl(server.url().toString())
                        .modelName("scripted")
                        .build(),
                "remote");
    }

    @Test
    void aScoringModelReranks() {
        ScoringModel boats = (segments, query) -> Response.from(segments.stream()
                .map(segment -> segment.text().contains("boat") ? 1.0 : 0.0)
                .toList());
        try (Larch larch = Larch.builder()
                .embedder(new WordEmbedder())
                .reranker(LarchModels.reranker(boats))
                .inMemory()) {
            MemorySpace space = larch.space("ada");
            space.remember("I keep bees.");
            space.remember("The boat leaks.");

            assertThat(space.recall("I keep bees.").hits().get(0).text()).isEqualTo("The boat leaks.");
        }
    }
}
