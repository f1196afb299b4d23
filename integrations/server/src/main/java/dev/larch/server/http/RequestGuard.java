package dev.larch.server.http;

import dev.larch.server.access.Grant;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** Decides who may ask. Binding to loopback keeps other machines out, but not other users or a browser's other tabs. */
record RequestGuard(ServerSettings settings) {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final String BEARER = "Bearer ";

    /**
     * Refuses a page from elsewhere, whether it calls across origins or has pointed its own name at this address. Any
     * port will do, so that a tunnel works.
     */
    void checkHostAndOrigin(Request request) {
        String host = request.getHeaders().get(HttpHeader.HOST);
        String name = Request.getServerName(request).toLowerCase(Locale.ROOT);
        boolean configured = settings.allowedHosts.contains(name);
        if (host == null
                || !(configured
                        || LOOPBACK.contains(name)
                        || name.equalsIgnoreCase(settings.host)
                        || isOwnAddress(name, request))) {
            throw new Problem(
                    403,
                    "The Host is \"%s\"; expected localhost, the server's address, or a name given with --allow-host."
                            .formatted(host));
        }
        String origin = request.getHeaders().get(HttpHeader.ORIGIN);
        if (origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !(configured && origin.equalsIgnoreCase("https://" + host))
                && !settings.allowedOrigins.contains(origin)) {
            throw new Problem(
                    403,
                    "The Origin is \"%s\"; expected none, the server's own, or one given with --allow-origin."
                            .formatted(origin));
        }
    }

    /** Only an IPv6 address, which has many spellings, is parsed. A name is never looked up. */
    private static boolean isOwnAddress(String name, Request request) {
        if (!(request.getConnectionMetaData().getLocalSocketAddress() instanceof InetSocketAddress own)) {
            return false;
        }
        try {
            boolean isIpv6 = name.startsWith("[") && name.contains(":");
            return isIpv6
                    ? InetAddress.getByName(name).equals(own.getAddress())
                    : name.equals(own.getAddress().getHostAddress());
        } catch (UnknownHostException malformed) {
            return false;
        }
    }

    Grant checkToken(Request request, Response response) {
        Optional<String> secret = Optional.ofNullable(request.getHeaders().get(HttpHeader.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip());
        return secret.flatMap(settings.tokens::find).orElseThrow(() -> {
            if (secret.isPresent() && !settings.tokens.isReadable()) {
                return new Problem(503, "The server cannot read its file of tokens.");
            }
            response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer realm=\"larch\"");
            return new Problem(
                    401,
                    secret.isPresent()
                            ? "That is not this server's token."
                            : "The token is missing. Send it in the header \"Authorization: Bearer TOKEN\".");
        });
    }
}
