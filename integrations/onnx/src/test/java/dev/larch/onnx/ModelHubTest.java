package dev.larch.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelHubTest {
    private static final String COMMIT = "c0".repeat(20);
    private static final String WEIGHTS = "model.safetensors";

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> tokensAtStorage = new CopyOnWriteArrayList<>();
    private final Map<String, Long> downloaded = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final HttpServer hub = serve();
    private final HttpServer storage = serve();
    private volatile UnaryOperator<byte[]> onTheWay = bytes -> bytes;

    @TempDir
    Path home;

    @TempDir
    Path model;

    private static HttpServer serve() {
        try {
            return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String url(HttpServer server) {
        return "http://localhost:" + server.getAddress().getPort();
    }

    @BeforeEach
    void publishAModel() throws IOException {
        References.copy("bert", model);
        hub.createContext("/ada/tiny/resolve/", this::resolve);
        storage.createContext("/", exchange -> {
            tokensAtStorage.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
            send(exchange, 200, onTheWay.apply(Files.readAllBytes(model.resolve(WEIGHTS))));
        });
        hub.start();
        storage.start();
        environment.putAll(Map.of("HF_HOME", home.toString(), "HF_ENDPOINT", url(hub), "HF_TOKEN", "secret"));
    }

    /** As the real hub does, it serves small files under their Git ids, and sends the weights from another host. */
    private void resolve(HttpExchange exchange) throws IOException {
        String name = exchange.getRequestURI().getPath().split("/", 6)[5];
        requests.add(name + " " + exchange.getRequestHeaders().getFirst("Authorization"));
        exchange.getResponseHeaders().add("X-Repo-Commit", COMMIT);
        if (!Files.exists(model.resolve(name))) {
            send(exchange, 404, new byte[0]);
            return;
        }
        byte[] content = Files.readAllBytes(model.resolve(name));
        MessageDigest digest = Fingerprint.digest(name.equals(WEIGHTS) ? "SHA-256" : "SHA-1");
        digest.update((name.equals(WEIGHTS) ? "" : "blob " + content.length + "\0").getBytes(UTF_8));
        String tag = '"' + HexFormat.of().formatHex(digest.digest(content)) + '"';
        exchange.getResponseHeaders().add(name.equals(WEIGHTS) ? "X-Linked-Etag" : "ETag", tag);
        exchange.getResponseHeaders().add("Location", url(storage));
        send(exchange, name.equals(WEIGHTS) ? 302 : 200, content);
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            boolean empty = status != 200 || exchange.getRequestMethod().equals("HEAD");
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(status, empty ? -1 : body.length);
            if (!empty) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    @AfterEach
    void stop() {
        hub.stop(0);
        storage.stop(0);
    }

    private OnnxEmbedder embedder(String name) {
        return new ModelHub(environment, (file, bytes, total) -> downloaded.put(file, total - bytes)).embedder(name);
    }

    @Test
    void downloadsOnceIntoTheUsualCacheAndThenAsksNothing() throws IOException {
        String id = embedder("ada/tiny").id();

        assertThat(id).isEqualTo(OnnxEmbedder.fromFolder(model).id());
        assertThat(downloaded).containsEntry("ada/tiny/" + WEIGHTS, 0L);
        assertThat(requests).allMatch(request -> request.endsWith("Bearer secret"));
        assertThat(tokensAtStorage).isEmpty();
        Path cached = home.resolve("hub/models--ada--tiny");
        assertThat(cached.resolve("refs/main")).hasContent(COMMIT);
        assertThat(cached.resolve("snapshots/" + COMMIT + "/" + WEIGHTS))
                .hasSameBinaryContentAs(model.resolve(WEIGHTS));

        requests.clear();
        try (OnnxEmbedder again = embedder("ada/tiny")) {
            assertThat(again.embedQuery("tea")).hasSize(6);
            assertThat(again.origin()).isEqualTo("ada/tiny@" + COMMIT);
            assertThat(embedder(again.origin()).id()).isEqualTo(id);
        }
        assertThat(requests).isEmpty();
    }

    @Test
    void keepsNothingOfADownloadThatIsDamagedAndTakesItUpAgain() throws IOException {
        onTheWay = bytes -> Arrays.copyOf(bytes, bytes.length - 1);
        assertThatThrownBy(() -> embedder("ada/tiny")).hasMessageContainingAll(WEIGHTS, "does not match its hash");
        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".incomplete"));
        }

        onTheWay = bytes -> bytes;
        requests.clear();
        assertThat(embedder("ada/tiny").dimensions()).isEqualTo(6);
        assertThat(requests)
                .filteredOn(request -> request.startsWith("tokenizer.json"))
                .isEmpty();
    }

    @Test
    void asksNothingWhenOfflineOrForAStoresRecord() {
        assertThatThrownBy(
                        () -> new ModelHub(environment, (file, bytes, total) -> {}).recorded(Origin.parse("ada/tiny")))
                .hasMessageContainingAll("ada/tiny", "not on this machine");
        environment.put("HF_HUB_OFFLINE", "1");
        assertThatThrownBy(() -> embedder("ada/tiny")).hasMessageContaining("HF_HUB_OFFLINE");

        assertThat(requests).isEmpty();
    }

    @Test
    void namesAModelThatIsNotThere() {
        assertThatThrownBy(() -> embedder("ada/none"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("ada/none", "404", "HF_TOKEN");
        assertThat(home).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "tiny", "../ada/tiny", "./ada/tiny", "ada/tiny@../x", "ada/tiny?x", "/ada/tiny"})
    void sendsNoNameThatIsNotOneOfTheHubs(String name) {
        assertThatThrownBy(() -> embedder(name)).hasMessageContaining("is not a folder, not \"multilingual\"");
    }

    @Test
    void aModelCannotNameAFileOutsideItself() throws IOException {
        Path modules = model.resolve("modules.json");
        Files.writeString(modules, Files.readString(modules).replace("1_Pooling", "../../x"));

        assertThatThrownBy(() -> embedder("ada/tiny")).hasMessageContaining("no path inside a model");
        assertThat(downloaded).doesNotContainKey("ada/tiny/" + WEIGHTS);
    }
}
