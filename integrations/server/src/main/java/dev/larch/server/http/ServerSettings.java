package dev.larch.server.http;

import dev.larch.server.access.Tokens;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a server listens and whom it answers. A bad value is refused as it is set, before a store is opened. */
public final class ServerSettings {
    final Tokens tokens;
    final String defaultSpace;
    final Set<String> allowedHosts = new HashSet<>();
    final Set<String> allowedOrigins = new HashSet<>();
    String host = "127.0.0.1";
    int port;
    String prefix = "";
    long heap = Runtime.getRuntime().maxMemory();

    @Nullable
    Path directory;

    @Nullable
    ZoneId zone;

    @Nullable
    Consumer<String> requestLog;

    /** Starts from any free port on loopback. */
    public ServerSettings(Tokens tokens, String defaultSpace) {
        this.tokens = tokens;
        this.defaultSpace = defaultSpace;
    }

    public ServerSettings listen(String host, int port) {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("The port is " + port + "; expected 0 to 65535.");
        }
        this.host = host;
        this.port = port;
        return this;
    }

    /** Serves everything under this path. */
    public ServerSettings prefix(String path) {
        List<String> parts = Arrays.stream(path.split("/", -1))
                .filter(part -> !part.isEmpty())
                .toList();
        if (!parts.stream().allMatch(part -> part.matches("[\\w~-][\\w.~-]*"))) {
            throw new IllegalArgumentException("The prefix is \"" + path + "\"; expected a plain path such as /larch.");
        }
        prefix = parts.stream().map(part -> "/" + part).collect(Collectors.joining());
        return this;
    }

    /** Also answers to this name, on any port. */
    public ServerSettings allowHost(String name) {
        URI uri = bare("http://" + name, "The host is \"" + name + "\"; expected a name such as memory.example.com.");
        allowedHosts.add(uri.getHost());
        return this;
    }

    /** Lets the pages of this origin call the server. */
    public ServerSettings allowOrigin(String origin) {
        URI uri = bare(origin, "The origin is \"" + origin + "\"; expected one such as https://app.example.com.");
        // A browser leaves out the scheme's own port.
        boolean usual = uri.getPort() == -1 || uri.getPort() == (uri.getScheme().equals("https") ? 443 : 80);
        allowedOrigins.add(uri.getScheme() + "://" + uri.getHost() + (usual ? "" : ":" + uri.getPort()));
        return this;
    }

    private static URI bare(String address, String refusal) {
        try {
            URI uri = new URI(address.toLowerCase(Locale.ROOT));
            if (uri.getScheme() == null
                    || uri.getHost() == null
                    || uri.getPath().length() > 1) {
                throw new IllegalArgumentException(refusal);
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(refusal, e);
        }
    }

    /** Lets the operator's explorer say where the store is. A database's URL may hold a password, and is never told. */
    public ServerSettings directory(Path store) {
        directory = store.toAbsolutePath().normalize();
        return this;
    }

    /** Where an import's times are read if neither the request nor the space names a zone. */
    public ServerSettings zone(ZoneId fallback) {
        zone = fallback;
        return this;
    }

    /** Hands over one line of JSON for each request. */
    public ServerSettings logRequests(Consumer<String> lines) {
        requestLog = lines;
        return this;
    }
}
