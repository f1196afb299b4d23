package dev.larch.server.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Larch;
import dev.larch.importers.json.Json;
import dev.larch.server.access.Access;
import dev.larch.server.access.GrantedStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes each request past the guard to its route, endpoint or file. */
final class Dispatcher extends Handler.Abstract {
    static final Reply WELL = Reply.json(Json.object().put("status", "ok"));

    private static final String LIVE = "/health/live";
    private static final String READY = "/health/ready";
    private static final String METRICS = "/metrics";

    /** The paths outside {@code /api}, but for the explorer's files. */
    static final List<String> ENDPOINTS = List.of(LIVE, READY, METRICS, McpEndpoint.PATH);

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
    private final ServerSettings settings;
    private final RequestGuard guard;
    private final Workers workers;
    private final ByteBudget budget;
    private final PrometheusMetrics metrics;
    private final Readiness readiness;
    private final McpEndpoint mcp;

    Dispatcher(Larch larch, ServerSettings settings, Workers workers, ByteBudget budget, PrometheusMetrics metrics) {
        this.larch = larch;
        this.settings = settings;
        this.guard = new RequestGuard(settings);
        this.workers = workers;
        this.budget = budget;
        this.metrics = metrics;
        this.readiness = new Readiness(larch, settings.tokens);
        this.mcp = new McpEndpoint(settings.defaultSpace, workers);
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) {
        HEADERS.forEach(response.getHeaders()::put);
        // A long call, such as a compaction, is not an idle connection. A stalled read or write still times out.
        request.addIdleTimeoutListener(timeout -> false);
        Exchange exchange = new Exchange(request, response, budget);
        var unused = completedFuture(exchange)
                .thenCompose(this::answer)
                .exceptionally(failure -> Problem.of(failure).reply())
                .thenAccept(reply -> exchange.send(reply, done))
                .exceptionally(failure -> {
                    done.failed(failure);
                    return null;
                });
        return true;
    }

    private CompletableFuture<Reply> answer(Exchange exchange) {
        String path = Request.getPathInContext(exchange.request);
        boolean known = ROUTES.containsKey(path) || ENDPOINTS.contains(path);
        exchange.labels.route = known ? path : "other";
        // A load balancer asks with no token, and under whatever name.
        if (path.equals(LIVE) || path.equals(READY)) {
            exchange.requireMethod("GET");
            return path.equals(LIVE)
                    ? completedFuture(WELL)
                    : readiness.ask(getServer().getThreadPool());
        }
        guard.checkHostAndOrigin(exchange.request);
        if (!known && !path.startsWith("/api/")) {
            Reply file = ExplorerFiles.find(path).orElseThrow(() -> notFound(path));
            exchange.labels.route = "explorer";
            exchange.requireMethod("GET");
            return completedFuture(file);
        }
        GrantedStore store = new GrantedStore(larch, guard.checkToken(exchange.request, exchange.response));
        exchange.labels.token = store.grant().name();
        if (path.equals(McpEndpoint.PATH)) {
            return mcp.answer(exchange, store);
        }
        if (path.equals(METRICS)) {
            exchange.requireMethod("GET");
            return completedFuture(metrics.reply(store.metrics()));
        }
        Route route = ROUTES.get(path);
        if (route == null) {
            throw notFound(path);
        }
        return call(route, exchange, store);
    }

    private CompletableFuture<Reply> call(Route route, Exchange exchange, GrantedStore store) {
        exchange.requireMethod(route.method());
        QueryString query = new QueryString(exchange.request, route.path(), route.parameters());
        String space = query.one("space").orElse(store.grant().defaultSpace(settings.defaultSpace));
        if (route.takesASpace()) {
            // Before the body, so that a token which may not ask takes none of the budget.
            exchange.labels.space = store.space(route.access(), space).name();
        }
        Function<JsonNode, Reply> answer = body -> {
            JsonNode given = body.isMissingNode() ? Json.object() : body;
            Reply reply =
                    route.answer().apply(new RouteCall(route, store, space, settings, query, given, workers.readers()));
            return route.access() == Access.READ ? exchange.ifThereIsRoom(reply) : reply;
        };
        return route.method().equals("POST")
                ? exchange.withBody(workers.general(), body -> completedFuture(answer.apply(body.parse())))
                : CompletableFuture.supplyAsync(
                        () -> answer.apply(Json.object()), route.isBulky() ? workers.readers() : workers.general());
    }

    private Problem notFound(String path) {
        return new Problem(
                404,
                "There is nothing at %s%s. %1$s/api/openapi.json lists the routes.".formatted(settings.prefix, path));
    }
}
