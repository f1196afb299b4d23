package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** Decides who may ask. Binding to loopback keeps other machines out, but not other users or a browser's other tabs. */
final class RequestGuard {
    /** Any port will do, so that a tunnel works. */
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    private static final Pattern BEARER = Pattern.compile("Bearer +(.+)", Pattern.CASE_INSENSITIVE);

    private final byte[] token;

    RequestGuard(String token) {
        this.token = token.getBytes(UTF_8);
    }

    /** Refuses a page from elsewhere, whether it calls across origins or has pointed its own name at loopback. */
    void checkHostAndOrigin(Request request) {
        String host = request.getHeaders().get(HttpHeader.HOST);
        if (host == null || !LOOPBACK.contains(Request.getServerName(request).toLowerCase(Locale.ROOT))) {
            throw new Problem(403, "The Host is \"" + host + "\"; expected localhost, 127.0.0.1 or [::1].");
        }
        String origin = request.getHeaders().get(HttpHeader.ORIGIN);
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            throw new Problem(403, "The Origin is \"%s\"; expected none, or http://%s.".formatted(origin, host));
        }
    }

    void checkToken(Request request, Response response) {
        String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
        Matcher bearer = BEARER.matcher(header == null ? "" : header);
        boolean given = bearer.matches();
        if (!given || !MessageDigest.isEqual(bearer.group(1).getBytes(UTF_8), token)) {
            response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer realm=\"larch\"");
            throw new Problem(
                    401,
                    given
                            ? "That is not this server's token."
                            : "The token is missing. Send it in the header \"Authorization: Bearer TOKEN\".");
        }
    }
}
