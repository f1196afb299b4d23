package dev.larch.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Embedder;
import dev.larch.Filter;
import dev.larch.LanguageModel;
import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.MemorySpace;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for every way of reaching a model over HTTP. An integration's test extends it with its own client. */
public abstract class ModelContract {
    protected final ScriptedServer server = new ScriptedServer();

    /** A client of the server that tries a call this many more times. */
    protected abstract LanguageModel languageModel(int retries);

    /** A client of the server, with the id {@code remote}. */
    protected abstract Embedder embedder();

    @AfterEach
    protected void stopServer() {
        server.close();
    }

    protected static Stream<Named<Reply>> faults() {
        return Stream.of(
                Named.of("429", Reply.status(429, "{}").withHeader("Retry-After", "0")),
                Named.of("500", Reply.status(500, "{}")),
                Named.of("not JSON", Reply.status(200, "<html>GARBAGE")),
                Named.of("empty", Reply.text("")),
                Named.of("cut off", Reply.text("GARBAGE and", "length")),
                Named.of("only reasoning", Reply.text("<think>GARBAGE</think>")),
                Named.of("open reasoning", Reply.text("<think>GARBAGE")),
                Named.of("open code fence", Reply.text("```\nGARBAGE")));
    }

    @ParameterizedTest
    @MethodSource("faults")
    protected void theBuiltInSummaryStandsInUntilARetryWorks(Reply fault) {
        server.otherwise(fault);
        try (Larch larch = summarizing(0).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.rememberAll(Diary.entries(24));

            assertThatThrownBy(space::awaitSummaries).isInstanceOf(LarchException.class);
            assertNothingIsLost(space);

            server.otherwise(Reply.text("<think>GARBAGE</think>\n```\nAda keeps busy.\n```"));
            space.awaitSummaries();
            assertThat(Diary.summaries(space)).contains("Ada keeps busy.").noneMatch(text -> text.contains("GARBAGE"));
        }
    }

    @Test
    protected void aModelThatDismissesEveryConflictIsNotUsedAsTheJudge() {
        server.otherwise(Reply.text("BOTH"));
        for (LanguageModel model : List.of(languageModel(0), languageModel(0).contextTokens(8_000))) {
            try (Larch larch = Larch.builder()
                    .embedder(new WordEmbedder())
                    .judge(model.judge())
                    .inMemory()) {
                MemorySpace space = larch.space("ada");
                space.remember("I work at Acme.");
                space.remember("I work at Globex.");
                space.awaitSummaries();

                assertThat(space.conflicts()).hasSize(1);
            }
        }
        assertThat(server.requests()).hasSize(2);
    }

    @Test
    void aTextThatTheServerRefusesAsTooLongIsSentInParts() {
        server.next(Reply.status(400, "{\"error\": {\"message\": \"the input length exceeds the context length\"}}"));
        String text = "We moved to Lisbon in March. I keep bees there.";

        assertThat(embedder().embed(List.of(text))).hasSize(1);
        assertThat(server.lastRequest().inputs())
                .containsExactly("We moved to Lisbon in March. ", "I keep bees there.");
    }

    @Test
    protected void aModelThatHangsTimesOutAndHoldsNothingUp() {
        server.otherwise(Reply.hang());
        try (Larch larch = summarizing(0).modelTimeout(Duration.ofMillis(400)).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.rememberAll(Diary.entries(24));

            assertThatThrownBy(space::awaitSummaries).isInstanceOf(LarchException.class);
            assertNothingIsLost(space);
        }
    }

    @Test
    protected void theClientsOwnRetryHidesARateLimit() {
        server.next(Reply.status(429, "{}").withHeader("Retry-After", "0"), Reply.text("Fine."));

        assertThat(languageModel(1).reply("Be brief.", "Well?")).isEqualTo("Fine.");
        assertThat(server.requests()).hasSize(2);
        assertThat(server.lastRequest().roles()).containsExactly("system", "user");
    }

    @Test
    protected void theConfiguredEmbedderServesWritesAndRecalls() {
        try (Larch larch = Larch.builder().embedder(embedder()).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.remember("I keep bees.");
            space.remember("The boat leaks.");

            assertThat(space.recall("Who keeps bees?").hits().get(0).text()).isEqualTo("I keep bees.");
            assertThat(space.stats().embedder()).isEqualTo("remote");
            assertThat(server.requests().toString()).contains("The boat leaks.", "Who keeps bees?");
        }
    }

    @Test
    protected void aWriteWhoseEmbeddingFailsIsRefusedAndCanBeRepeated() {
        try (Larch larch = Larch.builder().embedder(embedder()).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.remember("I keep bees.");
            server.next(Reply.status(400, "{}"));

            assertThatThrownBy(() -> space.remember("The boat leaks.")).isInstanceOf(LarchException.class);
            space.remember("The boat leaks.");
            assertThat(space.stats().memories()).isEqualTo(2);
        }
    }

    private Larch.Builder summarizing(int retries) {
        return Larch.builder()
                .embedder(new WordEmbedder())
                .summarizer(languageModel(retries).summarizer());
    }

    private static void assertNothingIsLost(MemorySpace space) {
        assertThat(space.list(Filter.all())).hasSize(24);
        assertThat(space.recall("the choir").hits().get(0).text()).contains("the choir");
        assertThat(Diary.summaries(space))
                .isNotEmpty()
                .allMatch(text -> text.contains("On day") && !text.contains("GARBAGE"));
    }
}
