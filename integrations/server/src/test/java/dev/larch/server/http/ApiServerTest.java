package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class ApiServerTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private CompletableFuture<Client.Answer> writeAtGate() {
        var write =
                TestServer.inBackground(() -> server.client().post("remember", "{'id': 'last', 'text': 'Slowly.'}"));
        server.gate.awaitArrival();
        return write;
    }

    @Test
    void stoppingLetsAWriteFinish() throws InterruptedException {
        var write = writeAtGate();

        Thread stopping = new Thread(server.running()::close);
        stopping.start();
        while (stopping.isAlive() && stopping.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        server.gate.open();
        stopping.join();

        write.join().ok();
        assertThat(server.larch().space("default").get("last")).isPresent();
    }

    @Test
    void aRequestThatHangsDoesNotKeepItFromStopping() {
        var write = writeAtGate();

        server.running().stop(Duration.ofMillis(1));

        assertThat(write.handle((answer, cutOff) -> cutOff != null || answer.status() == 503)
                        .join())
                .isTrue();
    }
}
