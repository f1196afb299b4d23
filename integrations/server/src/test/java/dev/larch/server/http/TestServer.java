package dev.larch.server.http;

import dev.larch.Larch;
import dev.larch.testing.WordEmbedder;
import java.io.IOException;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A fresh store behind a fresh server for each test. */
final class TestServer implements BeforeEachCallback, AfterEachCallback {
    static final String TOKEN = "open-sesame";

    private Larch larch;
    private ApiServer server;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
        server = ApiServer.start(larch, "default", 0, TOKEN);
    }

    Larch larch() {
        return larch;
    }

    Client client() {
        return new Client(server.uri(), TOKEN, "");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        server.close();
        larch.close();
    }
}
