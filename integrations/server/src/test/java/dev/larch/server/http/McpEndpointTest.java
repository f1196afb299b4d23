package dev.larch.server.http;

import static dev.larch.server.Rpc.META;
import static dev.larch.server.Rpc.PING;
import static dev.larch.server.Rpc.call;
import static dev.larch.server.Rpc.request;
import static dev.larch.server.Rpc.statelessCall;
import static dev.larch.server.http.McpEndpoint.METHOD;
import static dev.larch.server.http.McpEndpoint.NAME;
import static dev.larch.server.http.McpEndpoint.SESSION;
import static dev.larch.server.http.McpEndpoint.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.server.Rpc;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class McpEndpointTest {
    private static final String STATELESS = "2026-07-28";
    private static final String LIST = request(1, "tools/list", "{" + META + "}");

    @RegisterExtension
    final TestServer server = new TestServer();

    private Client.Answer send(String message, String... headers) {
        return server.client().mcp(message, headers);
    }

    private String open(String revision) {
        String session = send(Rpc.initialize(revision)).headers().get(SESSION).get(0);
        Client.Answer taken = send(Rpc.INITIALIZED, SESSION, session);
        assertThat(taken.status()).isEqualTo(202);
        assertThat(taken.body()).isEmpty();
        return session;
    }

    private static void assertError(Client.Answer answer, int status, int code) {
        assertThat(List.of(answer.status(), answer.json().at("/error/code").asInt()))
                .as(answer.body())
                .containsExactly(status, code);
    }

    @Test
    void clientsOfEitherEraShareASpace() {
        send(call(1, "remember", "{'text': 'I keep bees.'}"), SESSION, open("2025-06-18"))
                .ok();

        JsonNode result = send(
                        statelessCall(1, "recall", "{'query': 'bees'}"),
                        VERSION,
                        STATELESS,
                        METHOD,
                        "tools/call",
                        NAME,
                        "=?base64?cmVjYWxs?=")
                .ok()
                .path("result");

        assertThat(result.at("/structuredContent/hits/0/text").asText()).isEqualTo("I keep bees.");
        assertThat(result.path("resultType").asText()).isEqualTo("complete");
    }

    @Test
    void aStatelessRequestMustSayInItsHeadersWhatItsBodySays() {
        assertError(send(LIST, METHOD, "tools/list"), 400, -32020);
        assertError(send(LIST, VERSION, "2025-11-25", METHOD, "tools/list"), 400, -32020);
        assertError(send(LIST, VERSION, STATELESS), 400, -32020);
        assertError(
                send(statelessCall(1, "forget", "{}"), VERSION, STATELESS, METHOD, "tools/call", NAME, "recall"),
                400,
                -32020);
        assertError(send(request(1, "no/such", "{" + META + "}"), VERSION, STATELESS, METHOD, "no/such"), 404, -32601);
    }

    @Test
    void aRequestWithNoRevisionOrAnUnknownOneIsNotServed() {
        String bare = call(1, "remember", "{'text': 'I keep bees.'}");

        assertError(send(bare), 400, -32602);
        assertError(send(bare, VERSION, STATELESS, METHOD, "tools/call", NAME, "remember"), 400, -32602);
        assertError(send(bare, VERSION, "1999-01-01", SESSION, open("2025-11-25")), 400, -32022);
        assertError(
                send(LIST.replace(STATELESS, "2099-01-01"), VERSION, "2099-01-01", METHOD, "tools/list"), 400, -32022);
        assertThat(send(bare, SESSION, "made-up").status()).isEqualTo(404);
        assertThat(server.larch().spaces()).isEmpty();
    }

    @Test
    void whatIsNoRequestIsRefusedWithoutAnId() {
        assertError(send("{'jsonrpc'"), 400, -32700);
        assertError(send(""), 400, -32600);
        assertThat(send("{'jsonrpc'").json().has("id")).isFalse();
        assertError(send(request(1, "tools/call", "{'name': 7}"), SESSION, open("2025-11-25")), 200, -32602);
    }

    @Test
    void thereIsNoStreamToOpenAndNoSessionToEnd() {
        assertThat(server.client().send("GET", "/mcp", new byte[0]).status()).isEqualTo(405);
        assertThat(server.client().send("DELETE", "/mcp", new byte[0]).status()).isEqualTo(405);
    }

    @Test
    void onlyTheRevisionThatHasBatchesTakesOne() {
        String batch = "[" + call(1, "remember", "{'text': 'I keep bees.'}") + ", "
                + call(2, "recall", "{'query': 'bees'}") + "]";

        assertThat(send(batch, SESSION, open("2025-03-26")).ok().at("/1/result/structuredContent/hits"))
                .hasSize(1);
        assertError(send(batch, SESSION, open("2025-06-18")), 400, -32600);
    }

    @Test
    void aCancellationStopsItsOwnClientsCallAndNoOthers() {
        String leaving = open("2025-11-25");
        String staying = open("2025-11-25");
        var cancelled = TestServer.inBackground(
                () -> send(call(1, "remember", "{'id': 'a', 'text': 'Slowly.'}"), SESSION, leaving));
        server.gate.awaitArrival();
        var kept = TestServer.inBackground(
                () -> send(call(1, "remember", "{'id': 'b', 'text': 'Slowly too.'}"), SESSION, staying));
        server.gate.awaitArrival();

        send(PING, SESSION, leaving).ok();
        assertThat(send(Rpc.cancel(1), SESSION, leaving).status()).isEqualTo(202);
        assertThat(cancelled.join().body()).isEmpty();
        server.gate.open();

        kept.join().ok();
        assertThat(server.larch().space("default").export()).map(Memory::id).containsExactly("b");
    }

    @Test
    void aStatelessClientCancelsByHangingUp() throws IOException {
        String body = statelessCall(1, "remember", "{'text': 'Slowly.'}").replace('\'', '"');
        String headers = "%s: %s\r\n%s: tools/call\r\n%s: remember".formatted(VERSION, STATELESS, METHOD, NAME);
        var socket = server.client().start("POST /mcp", body.length(), body, headers);
        server.gate.awaitArrival();

        socket.close();

        while (server.larch().metrics().get("remember.failures") == 0) {
            Thread.onSpinWait();
        }
        assertThat(server.larch().spaces()).isEmpty();
    }
}
