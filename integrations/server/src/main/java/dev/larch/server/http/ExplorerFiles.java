package dev.larch.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The explorer's files, served from the jars. They hold no memories, so they need no token. */
final class ExplorerFiles {
    private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js";
    private static final Pattern FILE = Pattern.compile("/[a-z0-9.-]+\\.(html|css|js|svg)");
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    private ExplorerFiles() {}

    static Optional<Reply> find(String path) {
        Matcher file = FILE.matcher(path.equals("/") ? "/index.html" : path);
        if (!file.matches()) {
            return Optional.empty();
        }
        String mediaType = MEDIA_TYPES.getOrDefault(file.group(1), "application/octet-stream");
        return read(path.equals("/d3.min.js") ? D3 : "explorer" + file.group())
                .map(bytes -> Reply.bytes(200, mediaType, bytes));
    }

    private static Optional<byte[]> read(String resource) {
        try (InputStream in = ExplorerFiles.class.getResourceAsStream(resource)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
