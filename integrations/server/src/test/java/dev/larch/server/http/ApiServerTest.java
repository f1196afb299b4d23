package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.testing.WordEmbedder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ApiServerTest {
    @Test
    void stoppingLetsAWriteFinish() throws Exception {
        Gate gate = new Gate(new CompletableFuture<>(), new CompletableFuture<>());
        try (Larch larch = Larch.builder().embedder(gate).inMemory()) {
            ApiServer server = ApiServer.start(larch, "default", 0, TestServer.TOKEN);
            var write = writeAtGate(server, gate);

            Thread stopping = new Thread(server::close);
            stopping.start();
            while (stopping.isAlive() && stopping.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            gate.opened().complete(true);
            stopping.join();

            write.join().ok();
            assertThat(larch.space("default").get("last")).isPresent();
        }
    }

    @Test
    void aRequestThatHangsDoesNotKeepItFromStopping() throws Exception {
        Gate gate = new Gate(new CompletableFuture<>(), new CompletableFuture<>());
        try (Larch larch = Larch.builder().embedder(gate).inMemory()) {
            ApiServer server = ApiServer.start(larch, "default", 0, TestServer.TOKEN);
            var write = writeAtGate(server, gate);

            server.stop(Duration.ofMillis(1));

            assertThat(write.handle((answer, cutOff) -> cutOff != null || answer.status() == 503)
                            .join())
                    .isTrue();
        } finally {
            gate.opened().complete(true);
        }
    }

    private static CompletableFuture<Client.Answer> writeAtGate(ApiServer server, Gate gate) {
        Client api = new Client(server.uri(), TestServer.TOKEN, "");
        var write = CompletableFuture.supplyAsync(
                () -> api.post("remember", "{'id': 'last', 'text': 'Just in time.'}"),
                task -> new Thread(task).start());
        gate.entered().join();
        return write;
    }

    private record Gate(CompletableFuture<Boolean> entered, CompletableFuture<Boolean> opened) implements Embedder {
        @Override
        public String id() {
            return "gate";
        }

        @Override
        public int dimensions() {
            return WordEmbedder.DIMENSIONS;
        }

        @Override
        public List<float[]> embed(List<String> texts) {
            entered.complete(true);
            opened.join();
            return new WordEmbedder().embed(texts);
        }
    }
}
