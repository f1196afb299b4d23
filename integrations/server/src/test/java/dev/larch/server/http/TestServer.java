package dev.larch.server.http;

import dev.larch.Larch;
import dev.larch.server.Gate;
import dev.larch.server.access.Tokens;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A fresh store behind a fresh server for each test. */
final class TestServer implements BeforeEachCallback, AfterEachCallback {
    static final String TOKEN = "open-sesame";

    final Gate gate = new Gate();

    private final Consumer<ServerSettings> setUp;
    private Larch larch;
    private ApiServer server;

    TestServer() {
        this(settings -> {});
    }

    TestServer(Consumer<ServerSettings> setUp) {
        this.setUp = setUp;
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        larch = Larch.builder().embedder(gate.embedder()).inMemory();
        ServerSettings settings = new ServerSettings(new Tokens(TOKEN, null), "default");
        setUp.accept(settings);
        server = ApiServer.start(larch, settings);
    }

    Larch larch() {
        return larch;
    }

    ApiServer running() {
        return server;
    }

    URI uri() {
        return server.uri();
    }

    Client client() {
        return new Client(server.uri(), TOKEN, "");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        gate.open();
        server.close();
        larch.close();
    }
}
