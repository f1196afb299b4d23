package dev.larch.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.Cli;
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
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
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
            assertThat(status(link, link.getFragment().substring("token=".length())))
                    .isEqualTo(200);
        });
    }

    @Test
    void aGivenTokenIsUsedAndNeverPrinted() throws Exception {
        whileServing(Map.of("LARCH_TOKEN", "my-secret"), link -> {
            assertThat(status(link, "my-secret")).isEqualTo(200);
            assertThat(link + err.toString(UTF_8)).doesNotContain("my-secret");
        });
    }

    @Test
    void itEmbedsAndReranksWithTheModelsOfTwoFolders() throws Exception {
        String tiny = "../integrations/onnx/src/test/resources/references/tiny/";
        Map<String, String> settings =
                Map.of("LARCH_TOKEN", "key", "LARCH_MODEL", tiny + "bert", "LARCH_RERANKER", tiny + "bert-reranker");

        whileServing(settings, link -> {
            post(link, "rememberAll", "{\"memories\": [{\"text\": \"I keep bees\"}, {\"text\": \"We moved\"}]}");
            assertThat(post(link, "recall", "{\"query\": \"bees\", \"explain\": true}"))
                    .contains("I keep bees", "\"reranker\"");
        });

        assertThat(new Cli(store).refused("add", "More", "--store", store.toString()))
                .contains("tiny/bert");
    }

    @Test
    void anImportReadsTimesInTheZoneOfTheSpaceOrElseOfTheServer() throws Exception {
        byte[] table = "text,time\nI keep bees.,2024-03-08 10:00\n".getBytes(UTF_8);
        String dryRun = "{\"name\": \"a.csv\", \"content\": \"%s\", \"dryRun\": true}"
                .formatted(Base64.getEncoder().encodeToString(table));

        whileServing(Map.of("LARCH_TOKEN", "key", "LARCH_ZONE", "Asia/Tokyo"), link -> {
            assertThat(post(link, "import", dryRun)).contains("2024-03-08T01:00:00Z");
            post(link, "profile/zone", "{\"zone\": \"America/Lima\"}");
            assertThat(post(link, "import", dryRun)).contains("2024-03-08T15:00:00Z");
        });
    }

    private static String post(URI link, String route, String body) {
        HttpRequest request = HttpRequest.newBuilder(link.resolve("api/" + route))
                .header("Authorization", "Bearer key")
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient()
                .sendAsync(request, BodyHandlers.ofString())
                .join()
                .body();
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

    private static int status(URI link, String token) {
        HttpRequest request = HttpRequest.newBuilder(link.resolve("api/spaces"))
                .header("Authorization", "Bearer " + token)
                .build();
        return HttpClient.newHttpClient()
                .sendAsync(request, BodyHandlers.discarding())
                .join()
                .statusCode();
    }
}
