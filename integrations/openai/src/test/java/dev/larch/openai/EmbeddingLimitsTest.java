package dev.larch.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.adapters.EmbeddingOptions;
import dev.larch.testing.Reply;
import dev.larch.testing.Request;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What real servers demand of a request for embeddings. */
class EmbeddingLimitsTest {
    private static final EmbeddingOptions DEFAULTS = EmbeddingOptions.defaults();

    private final ScriptedServer server = new ScriptedServer();
    private final OpenAiEndpoint endpoint = OpenAiEndpoint.builder(server.url()).build();

    @AfterEach
    void close() {
        server.close();
    }

    private void always(Reply reply) {
        server.next(Collections.nCopies(500, reply).toArray(Reply[]::new));
    }

    private List<String> inputs() {
        return server.requests().stream()
                .flatMap(request -> request.inputs().stream())
                .toList();
    }

    @Test
    void memoriesAndQueriesAreCutToTheTokensOfAnyScript() {
        String text = "我们三月搬到了里斯本。".repeat(200);
        try (Larch larch = Larch.builder().embedder(endpoint.embedder("e5")).inMemory()) {
            larch.space("ada").remember(text);

            assertThat(larch.space("ada").recall(text).hits()).hasSize(1);
        }
        // Each of these characters is a token.
        assertThat(inputs()).allMatch(input -> input.length() <= 510);
    }

    @Test
    void theNumberOfTokensSizesThePieces() {
        String text = "We moved to Lisbon in March. ".repeat(300);
        List<String> small = endpoint.embedder("e5", DEFAULTS.tokens(64)).split(text);

        assertThat(String.join("", small)).isEqualTo(text);
        assertThat(small).allMatch(piece -> piece.endsWith("March. ") && piece.length() < 200);
        assertThat(endpoint.embedder("e5", DEFAULTS.tokens(8_192)).split(text)).containsExactly(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500 | input (992 tokens) is too large to process. increase the physical batch size
            400 | the input length exceeds the context length
            400 | This model's maximum context length is 8192 tokens
            413 | inputs must have less than 512 tokens. Given: 700
            """)
    void whatAServerRefusesAsTooLongIsSplitAgain(int status, String message) {
        Reply refusal = Reply.status(status, "{\"error\": {\"message\": \"" + message + "\"}}");
        always((request, exchange) -> (request.inputs().stream().anyMatch(input -> input.length() > 150)
                        ? refusal
                        : Reply.embeddings())
                .send(request, exchange));
        String filler = "Nothing much happened today. ".repeat(12);
        Embedder embedder = endpoint.embedder("e5", DEFAULTS.prefixes("query: ", "passage: "));
        try (Larch larch = Larch.builder().embedder(embedder).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.remember(filler + "I play chess.");
            String bees = space.remember(filler + "I keep bees.").id();

            assertThat(space.recall(Query.builder(filler + "Who does keep bees?")
                                    .mode(Query.Mode.FLAT)
                                    .build())
                            .hits()
                            .get(0)
                            .id())
                    .isEqualTo(bees);
        }
        assertThat(inputs()).allMatch(input -> input.matches("(query|passage): (?!query|passage).*"));
    }

    @Test
    void aServerThatRefusesEverythingIsNotAskedForLong() {
        always(Reply.status(413, "secret"));

        assertThatThrownBy(() -> endpoint.embedder("e5").embed(Collections.nCopies(32, "A word. ".repeat(100))))
                .hasMessageContaining("too long")
                .hasMessageNotContaining("secret");
        assertThat(server.requests()).hasSizeLessThan(30);
    }

    @Test
    void prefixesAreSentAndNameTheEmbedder() {
        Embedder nomic = endpoint.embedder("nomic", DEFAULTS.prefixes("search_query: ", "search_document: "));
        nomic.embed(List.of("Bees."));
        nomic.embedQuery("Bees?");

        assertThat(inputs()).containsExactly("search_document: Bees.", "search_query: Bees?");
        assertThat(nomic.id()).isEqualTo("nomic (query 'search_query: ', passage 'search_document: ')");
        assertThat(endpoint.embedder("nomic", DEFAULTS.tokens(100)).id()).isEqualTo("nomic");
    }

    @Test
    void dimensionsAreAskedFor() {
        server.next(Reply.status(200, "{\"data\": [{\"embedding\": [3, 4]}]}"));

        assertThat(endpoint.embedder("text-embedding-3-small", 2).embedQuery("Bees?"))
                .containsExactly(3, 4);
        assertThat(server.lastRequest().body().path("dimensions").asInt()).isEqualTo(2);
    }

    @Test
    void aModelThatTakesNoDimensionsIsAskedOnce() {
        server.next(Reply.status(400, "{\"error\": {\"message\": \"This model does not support it.\"}}"));
        Embedder fixed = endpoint.embedder("ada-002", WordEmbedder.DIMENSIONS);
        fixed.embedQuery("Bees?");
        fixed.embedQuery("Wasps?");

        assertThat(server.requests())
                .map(request -> request.body().has("dimensions"))
                .containsExactly(true, false, false);
    }

    @Test
    void headersAreSentAndNeverRepeatedInAnError() {
        List<String> keys = new CopyOnWriteArrayList<>();
        server.next((request, exchange) -> {
            keys.addAll(exchange.getRequestHeaders().get("api-key"));
            Reply.status(401, "{\"error\": {\"code\": \"bad_sesame\"}}").send(request, exchange);
        });
        OpenAiEndpoint.Builder azure =
                OpenAiEndpoint.builder(server.url()).header("api-key", "old").header("API-Key", "sesame");

        assertThatThrownBy(() -> azure.build().embedder("e5").embedQuery("Bees?"))
                .hasMessageContaining("401")
                .hasMessageNotContaining("sesame");
        assertThat(keys).containsExactly("sesame");
        assertThat(server.requests()).map(Request::authorization).containsExactly("");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> azure.header("api-key", "sesame\r\nX: y"))
                .withMessageNotContaining("sesame");
        assertThatIllegalArgumentException().isThrownBy(() -> azure.header("Host", "other"));
    }
}
