package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.CliTest;
import dev.larch.testing.Reply;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EndpointTest extends CliTest {
    @Test
    void prefixesTokensDimensionsAndHeadersReachTheServer() {
        try (ScriptedServer server = new ScriptedServer()) {
            List<String> keys = new CopyOnWriteArrayList<>();
            server.next((request, exchange) -> {
                keys.addAll(exchange.getRequestHeaders().get("api-key"));
                Reply.embeddings().send(request, exchange);
            });

            cli.ok(with(server, "add", "Leave lasts sixteen weeks. ".repeat(20)));
            assertThat(keys).containsExactly("sesame");
            assertThat(server.lastRequest().body().path("dimensions").asInt()).isEqualTo(WordEmbedder.DIMENSIONS);
            assertThat(server.lastRequest().inputs())
                    .hasSizeGreaterThan(2)
                    .allMatch(text -> text.startsWith("passage: "));

            cli.ok(with(server, "recall", "How long is leave?"));
            assertThat(server.lastRequest().inputs()).containsExactly("query: How long is leave?");
        }
    }

    private static String[] with(ScriptedServer server, String... command) {
        Stream<String> options = Stream.of(
                "--endpoint=" + server.url(),
                "--endpoint-header=api-key: sesame",
                "--embedding-model=e5",
                "--embedding-tokens=64",
                "--dimensions=" + WordEmbedder.DIMENSIONS,
                "--query-prefix=query: ",
                "--passage-prefix=passage: ");
        return Stream.concat(Stream.of(command), options).toArray(String[]::new);
    }
}
