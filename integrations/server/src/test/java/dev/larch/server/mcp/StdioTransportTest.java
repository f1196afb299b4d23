package dev.larch.server.mcp;

import static dev.larch.server.Rpc.INITIALIZED;
import static dev.larch.server.Rpc.META;
import static dev.larch.server.Rpc.PING;
import static dev.larch.server.Rpc.call;
import static dev.larch.server.Rpc.cancel;
import static dev.larch.server.Rpc.initialize;
import static dev.larch.server.Rpc.request;
import static dev.larch.server.Rpc.statelessCall;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.importers.json.Json;
import dev.larch.server.Gate;
import dev.larch.server.access.Grant;
import dev.larch.server.access.GrantedStore;
import dev.larch.server.remote.JsonBytes;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class StdioTransportTest {
    private static final String OPEN = initialize("2025-11-25");

    private final Gate gate = new Gate();
    private final Larch larch = Larch.builder().embedder(gate.embedder()).inMemory();

    @AfterEach
    void close() {
        gate.open();
        larch.close();
    }

    private StdioTransport transport(OutputStream out) {
        GrantedTools tools = new GrantedTools(new GrantedStore(larch, Grant.EVERYTHING), "ada", List.of());
        return new StdioTransport(tools, new PrintStream(out, false, UTF_8));
    }

    private static byte[] bytes(String... lines) {
        return String.join("\r\n", lines).replace('\'', '"').getBytes(UTF_8);
    }

    /** Sends all lines at once and ends the input, as a shell's pipe does. */
    private List<JsonNode> answers(String... lines) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        try (StdioTransport transport = transport(out)) {
            transport.listen(new ByteArrayInputStream(bytes(lines)), () -> ended.complete(true));
            ended.join();
        }
        return out.toString(UTF_8).lines().map(Json::parse).toList();
    }

    private static int code(JsonNode answer) {
        return answer.at("/error/code").asInt();
    }

    @Test
    void pipedCallsAreAllAnsweredInOrder() throws IOException {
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
    void eachHandshakeRevisionIsAcceptedAndAnotherGetsTheNewest() throws IOException {
        assertThat(answers(
                        initialize("2024-11-05"),
                        initialize("2025-03-26"),
                        initialize("2025-06-18"),
                        OPEN,
                        initialize("1.0")))
                .map(answer -> answer.at("/result/protocolVersion").asText())
                .containsExactly("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2025-11-25");
    }

    @Test
    void aBadMessageGetsAnErrorWithNoNullIdAndTheSessionGoesOn() throws IOException {
        List<JsonNode> answers = answers(
                OPEN,
                "not JSON",
                " ".repeat(JsonBytes.MAX) + PING,
                "[" + PING + "]",
                "{'id': 1}",
                "{'jsonrpc': '2.0', 'id': null, 'method': 'ping'}",
                "{'jsonrpc': '2.0', 'id': {}, 'method': 'ping'}",
                "{'jsonrpc': '2.0', 'id': 2, 'method': 'no/such'}",
                "{'jsonrpc': '2.0', 'method': 'notifications/unknown', 'params': 7}",
                "{'jsonrpc': '2.0', 'id': 9, 'result': {}}",
                PING);

        assertThat(answers)
                .map(answer -> code(answer) + " " + answer.path("id"))
                .containsExactly(
                        "0 0",
                        "-32700 ",
                        "-32700 ",
                        "-32600 ",
                        "-32600 1",
                        "-32600 ",
                        "-32600 ",
                        "-32601 2",
                        "0 \"ping\"");
    }

    @Test
    void badParametersAreNamedAsSuchInEitherEra() throws IOException {
        List<JsonNode> answers = answers(
                OPEN,
                "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call'}",
                request(2, "tools/call", "['recall']"),
                request(3, "tools/call", "{'name': {}}"),
                call(4, "recall", "'bees'"),
                statelessCall(5, "recall", "[]"),
                call(6, "dream", "{}"),
                request(7, "tools/list", "{'cursor': 'next'}"),
                request(8, "initialize", "{'protocolVersion': 7}"),
                request(9, "logging/setLevel", "{'level': 'loud'}"));

        assertThat(answers.subList(1, answers.size())).hasSize(9).allSatisfy(answer -> {
            assertThat(code(answer)).isEqualTo(-32602);
            assertThat(answer.toString()).doesNotContain("java", "jackson", "Exception");
        });
    }

    @Test
    void aRequestOutsideASessionMustNameARevisionThatIsSpoken() throws IOException {
        List<JsonNode> answers = answers(
                PING,
                call(1, "remember", "{'text': 'I keep bees.'}"),
                request(2, "server/discover", "{}"),
                request(3, "tools/list", "{'_meta': {'io.modelcontextprotocol/protocolVersion': '2026-07-28'}}"),
                request(4, "tools/list", "{" + META.replace("2026-07-28", "2099-01-01") + "}"),
                request(5, "tools/list", "{" + META + "}"),
                OPEN,
                request(6, "tools/list", "{'_meta': {'io.modelcontextprotocol/clientCapabilities': {}}}"));

        assertThat(answers)
                .map(StdioTransportTest::code)
                .containsExactly(0, -32602, -32602, -32602, -32022, 0, 0, -32602);
        assertThat(answers.get(4).at("/error/data/supported/0").asText()).isEqualTo("2026-07-28");
        assertThat(larch.spaces()).isEmpty();
    }

    @Test
    void aBatchGetsOneArrayOfTheAnswersThatAreDue() throws IOException {
        List<JsonNode> answers = answers(
                initialize("2025-03-26"),
                "[" + INITIALIZED + "]",
                "[]",
                "[" + String.join(", ", call(1, "remember", "{'text': 'Bees.'}"), INITIALIZED, "7", OPEN, PING) + "]");

        assertThat(answers).hasSize(3);
        assertThat(code(answers.get(1))).isEqualTo(-32600);
        assertThat(answers.get(2)).map(StdioTransportTest::code).containsExactly(0, -32600, -32600, 0);
    }

    @Test
    void aForgetWhoseCancellationIsAlreadyInThePipeErasesNothing() throws IOException {
        larch.space("ada")
                .remember(Memory.builder().id("bees").text("I keep bees.").build());

        assertThat(answers(OPEN, call(1, "forget", "{'ids': ['bees']}"), cancel(1), cancel(99)))
                .hasSize(1);
        assertThat(larch.space("ada").get("bees")).isPresent();
    }

    @Test
    void behindASlowCallAPingIsAnsweredAndCancelledCallsNeitherRunNorAnswer() throws IOException {
        larch.space("ada")
                .remember(Memory.builder().id("bees").text("I keep bees.").build());
        Pipe requests = Pipe.open();
        Pipe answers = Pipe.open();
        BufferedReader lines = new BufferedReader(Channels.newReader(answers.source(), UTF_8));
        try (StdioTransport transport = transport(Channels.newOutputStream(answers.sink()));
                OutputStream in = Channels.newOutputStream(requests.sink())) {
            transport.listen(Channels.newInputStream(requests.source()), () -> {});
            in.write(bytes(
                    OPEN, call(1, "remember", "{'text': 'Slowly.'}"), call(2, "forget", "{'ids': ['bees']}"), ""));
            gate.awaitArrival();

            in.write(bytes(PING, call(2, "recall", "{'query': 'bees'}"), ""));
            assertThat(lines.readLine()).contains("serverInfo");
            assertThat(lines.readLine()).contains("\"id\":\"ping\"");
            assertThat(lines.readLine()).contains("has not been answered yet");

            in.write(bytes(cancel(2), cancel(1), call(3, "recall", "{'query': 'bees'}"), ""));
            assertThat(lines.readLine()).contains("\"id\":3", "I keep bees.");
        }
        assertThat(larch.space("ada").export()).map(Memory::id).containsExactly("bees");
    }
}
