package dev.larch.server.http;

import dev.larch.Larch;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes each request past the guard to its route or file. */
final class Dispatcher extends Handler.Abstract {
    /** The policy is what keeps the page from reaching another host, or running a script that is not a file of ours. */
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private static final Map<String, Route> ROUTES =
            Routes.ALL.stream().collect(Collectors.toUnmodifiableMap(Route::path, route -> route));

    private final Larch larch;
    private final String defaultSpace;
    private final RequestGuard guard;

    Dispatcher(Larch larch, String defaultSpace, RequestGuard guard) {
        this.larch = larch;
        this.defaultSpace = defaultSpace;
        this.guard = guard;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) {
        HEADERS.forEach(response.getHeaders()::put);
        // A long call, such as a compaction, is not an idle connection. A stalled read or write still times out.
        request.addIdleTimeoutListener(timeout -> false);
        Reply reply;
        try {
            reply = answer(request, response);
        } catch (RuntimeException e) {
            reply = Problem.of(e).reply();
        }
        reply.send(response, done);
        return true;
    }

    private Reply answer(Request request, Response response) {
        guard.checkHostAndOrigin(request);
        String path = request.getHttpURI().getPath();
        if (!path.startsWith("/api/")) {
            Reply file = ExplorerFiles.find(path).orElseThrow(() -> notFound(path));
            checkMethod("GET", request, response);
            return file;
        }
        guard.checkToken(request, response);
        Route route = ROUTES.get(path);
        if (route == null) {
            throw notFound(path);
        }
        checkMethod(route.method(), request, response);
        return route.answer().apply(new RouteCall(larch, defaultSpace, route, request));
    }

    private static void checkMethod(String expected, Request request, Response response) {
        String method = request.getMethod();
        if (!expected.equals(method.equals("HEAD") ? "GET" : method)) {
            response.getHeaders().put(HttpHeader.ALLOW, expected.equals("GET") ? "GET, HEAD" : expected);
            throw new Problem(405, "The method is " + method + "; expected " + expected + ".");
        }
    }

    private static Problem notFound(String path) {
        return new Problem(404, "There is nothing at " + path + ". /api/openapi.json lists the routes.");
    }
}
