package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.cli.Main;
import dev.larch.cli.shell.Shell;
import dev.larch.testing.WordEmbedder;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ServeCommandTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    Path store;

    private int serve(Map<String, String> environment, int port, OutputStream out) {
        Shell shell = new Shell(
                InputStream.nullInputStream(),
                new PrintStream(out, false, UTF_8),
                new PrintStream(err, true, UTF_8),
                environment,
                WordEmbedder::new);
        return Main.run(shell, "serve", "--store", store.toString(), "--port", String.valueOf(port));
    }

    private void whileServing(Map<String, String> environment, Consumer<URI> withLink) throws Exception {
        Pipe out = Pipe.open();
        Thread command = new Thread(() -> serve(environment, 0, Channels.newOutputStream(out.sink())));
        command.start();
        try (var lines = new BufferedReader(new InputStreamReader(Channels.newInputStream(out.source()), UTF_8))) {
            withLink.accept(URI.create(lines.readLine()));
        } finally {
            command.interrupt();
            command.join();
        }
    }

    @Test
    void withoutATokenItPrintsALinkThatHasOne() throws Exception {
        whileServing(Map.of(), link -> {
            assertThat(link.toString()).matches("http://127\\.0\\.0\\.1:\\d+/#token=[0-9a-f]{48}");
            new Client(link, link.getFragment().substring("token=".length()), "")
                    .get("spaces")
                    .ok();
        });
    }

    @Test
    void aGivenTokenIsUsedAndNeverPrinted() throws Exception {
        whileServing(Map.of("LARCH_TOKEN", "my-secret"), link -> {
            new Client(link, "my-secret", "").get("spaces").ok();
            assertThat(link + err.toString(UTF_8)).doesNotContain("my-secret");
        });
    }

    @Test
    void aBusyPortOrAnUnusableTokenIsExplained() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(serve(Map.of(), busy.getLocalPort(), OutputStream.nullOutputStream()))
                    .isEqualTo(1);
        }
        assertThat(serve(Map.of("LARCH_TOKEN", "clé"), 0, OutputStream.nullOutputStream()))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("another --port", "printable ASCII");
    }

    @Test
    void stoppingLetsAWriteFinish() throws Exception {
        Gate gate = new Gate(new CompletableFuture<>(), new CompletableFuture<>());
        try (Larch larch = Larch.builder().embedder(gate).inMemory()) {
            ApiServer server = ApiServer.start(larch, "default", 0, Served.TOKEN);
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
            ApiServer server = ApiServer.start(larch, "default", 0, Served.TOKEN);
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
        Client api = new Client(server.uri(), Served.TOKEN, "");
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
