package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Memory;
import dev.larch.server.Rpc;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The limit is shorter than the 30 seconds after which a stalled connection is dropped. */
@Timeout(25)
class SlowClientTest {
    private static final int MORE_THAN_THE_THREADS = 2 * Workers.THREADS + 4;
    private static final String LARGE = "{'searchable': false, 'payload': '" + "A".repeat(2 << 20) + "'}";

    @RegisterExtension
    final TestServer server = new TestServer(settings -> settings.heap = 16 << 20);

    private final List<Socket> sockets = new ArrayList<>();

    private Socket start(String requestLine, int length, String firstPart) throws IOException {
        Socket socket = server.client().start(requestLine, length, firstPart);
        sockets.add(socket);
        return socket;
    }

    private void awaitBudget(String line) {
        while (!server.client()
                .send("GET", "/metrics", new byte[0])
                .body()
                .lines()
                .anyMatch(each -> each.matches(line))) {
            Thread.onSpinWait();
        }
    }

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void uploadsThatStallHoldNoThreadAndNoneOfTheBudget() throws IOException {
        for (int i = 0; i < MORE_THAN_THE_THREADS; i++) {
            start(i % 2 == 0 ? "POST /api/remember" : "POST /mcp", 30 << 20, "{");
        }

        server.client().get("stats").ok();
        server.client().post("remember", LARGE).ok();
    }

    @Test
    void downloadsThatStallHoldNoThread() throws IOException {
        Memory large =
                Memory.builder().payload(new byte[1 << 20]).searchable(false).build();
        server.larch().space("default").rememberAll(Collections.nCopies(12, large));
        // This heap allows two readers.
        for (int i = 0; i < 3; i++) {
            assertThat(start("GET /api/export", 0, "").getInputStream().read()).isEqualTo('H');
        }

        server.client().get("latest?count=1").ok();
    }

    @Test
    void anUploadWithoutRoomIsToldToComeAgainAndThenGetsIn() throws IOException {
        Socket stalled = start("POST /api/remember", 4 << 20, " ".repeat(3 << 20));
        awaitBudget("larch_request_budget_bytes 31[4-9]\\d{4}\\.0");

        Client.Answer refused = server.client().post("remember", LARGE);
        assertThat(refused.detail(503)).contains("Send it again");
        assertThat(refused.headers()).containsKey("Retry-After");
        server.client().post("remember", "{'text': 'A small one still fits.'}").ok();

        stalled.close();
        awaitBudget("larch_request_budget_bytes 0\\.0");
        server.client().post("remember", LARGE).ok();
    }

    @Test
    void largeBodiesAreWorkedOnInTurn() {
        var first = TestServer.inBackground(() ->
                server.client().post("remember", "{'text': 'Slowly.'}" + " ".repeat(1 << 20)));
        server.gate.awaitArrival();
        var second = TestServer.inBackground(() -> server.client().post("remember", LARGE));
        awaitBudget("larch_requests_waiting 1\\.0");

        server.gate.open();

        first.join().ok();
        second.join().ok();
    }

    @Test
    void aBodyOfTinyValuesThatWouldFillTheHeapIsRefused() {
        String body = "{'memories': [" + "{},".repeat(200_000) + "{}]}";

        assertThat(server.client().post("rememberAll", body).detail(413)).contains("-Xmx");
    }

    @Test
    void callsThatHoldEveryWorkerKeepNoHealthCheckOrPingWaiting() throws IOException {
        String slow = "{\"text\": \"Slowly.\"}";
        for (int i = 0; i < MORE_THAN_THE_THREADS; i++) {
            start("POST /api/remember", slow.length(), slow);
        }
        server.gate.awaitArrival();

        server.client().send("GET", "/health/ready", new byte[0]).ok();
        assertThat(server.client().mcp(Rpc.PING).ok().has("result")).isTrue();
    }

    @Test
    void aBodyThatArrivesInPiecesIsReadWhole() throws IOException {
        byte[] body = "{\"id\": \"café\", \"text\": \"Olá.\"}".getBytes(UTF_8);
        Socket socket = start("POST /api/remember", body.length, "");
        socket.setTcpNoDelay(true);
        for (byte each : body) {
            socket.getOutputStream().write(each);
        }

        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                .startsWith("HTTP/1.1 200")
                .contains("Olá.");
    }
}
