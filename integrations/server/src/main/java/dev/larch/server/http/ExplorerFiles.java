package dev.larch.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.MimeTypes;

/** The explorer's files, served from the jars. They hold no memories, so they need no token. */
final class ExplorerFiles {
    private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js";
    private static final Pattern FILE = Pattern.compile("/[a-z0-9.-]+\\.(html|css|js|svg)");

    private ExplorerFiles() {}

    static Optional<Reply> find(String path) {
        String file = path.equals("/") ? "/index.html" : path;
        if (!FILE.matcher(file).matches()) {
            return Optional.empty();
        }
        return read(file.equals("/d3.min.js") ? D3 : "explorer" + file)
                .map(bytes -> Reply.bytes(200, MimeTypes.DEFAULTS.getMimeByExtension(file) + "; charset=utf-8", bytes));
    }

    private static Optional<byte[]> read(String resource) {
        try (InputStream in = ExplorerFiles.class.getResourceAsStream(resource)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
