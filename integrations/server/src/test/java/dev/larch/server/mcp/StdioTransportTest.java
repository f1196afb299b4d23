package dev.larch.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Larch;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.JsonBytes;
import dev.larch.testing.WordEmbedder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class StdioTransportTest {
    private static final String INITIALIZED = "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}";
    private static final String PING = "{'jsonrpc': '2.0', 'id': 'last', 'method': 'ping'}";

    private static String initialize(String revision) {
        return "{'jsonrpc': '2.0', 'id': 0, 'method': 'initialize', 'params': {'protocolVersion': '" + revision
                + "', 'capabilities': {}, 'clientInfo': {'name': 'test', 'version': '1'}}}";
    }

    private static String call(int id, String tool, String arguments) {
        return "{'jsonrpc': '2.0', 'id': %d, 'method': 'tools/call', 'params': {'name': '%s', 'arguments': %s}}"
                .formatted(id, tool, arguments);
    }

    /** Sends all lines at once and ends the input, as a shell's pipe does. */
    private static List<JsonNode> answers(String... lines) throws IOException {
        byte[] input = String.join("\r\n", lines).replace('\'', '"').getBytes(UTF_8);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        try (Larch larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
                var connection =
                        new StdioTransport(new Tools(larch.space("ada")), new PrintStream(out, false, UTF_8))) {
            connection.listen(new ByteArrayInputStream(input), () -> ended.complete(true));
            ended.join();
        }
        return out.toString(UTF_8).lines().map(Json::parse).toList();
    }

    @Test
    void pipedRequestsAreAllAnsweredInOrder() throws IOException {
        List<JsonNode> answers = answers(
                "\uFEFF" + initialize("2025-06-18"),
                INITIALIZED,
                "",
                call(1, "remember", "{'text': 'Bees\\non\\u2028three lines.'}"),
                call(2, "recall", "{'query': 'bees'}"));

        assertThat(answers).map(answer -> answer.path("id").asInt()).containsExactly(0, 1, 2);
        assertThat(answers.get(2).at("/result/structuredContent/hits/0/text").asText())
                .isEqualTo("Bees\non\u2028three lines.");
    }

    @Test
    void eachHandshakeRevisionIsAccepted() throws IOException {
        for (String revision : List.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")) {
            assertThat(answers(initialize(revision))
                            .get(0)
                            .at("/result/protocolVersion")
                            .asText())
                    .isEqualTo(revision);
        }
    }

    @Test
    void aBadMessageGetsAnErrorAndTheSessionGoesOn() throws IOException {
        List<JsonNode> answers = answers(
                initialize("2025-11-25"),
                INITIALIZED,
                "not JSON",
                " ".repeat(JsonBytes.MAX) + PING,
                "[" + PING + "]",
                "{'id': 1}",
                "{'jsonrpc': '2.0', 'id': 2, 'method': 'no/such'}",
                call(3, "dream", "{}"),
                PING);

        assertThat(answers)
                .map(answer -> answer.at("/error/code").asInt())
                .containsExactly(0, -32700, -32700, -32600, -32600, -32601, -32602, 0);
    }

    @Test
    void aRequestBeforeTheHandshakeIsNotLeftWaiting() throws IOException {
        assertThat(answers(PING, call(1, "recall", "{'query': 'bees'}")))
                .hasSize(2)
                .allMatch(answer -> answer.has("result"));
    }
}
