package dev.larch.server.http;

import dev.larch.Larch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.RequestLog;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.CrossOriginHandler;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A running server for one store. Closing it lets the requests in progress finish. */
public final class ApiServer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(ApiServer.class.getName());

    /** Enough for several names of 1,024 characters, each of which may take nine bytes in a query string. */
    private static final int MAX_HEADERS = 64 << 10;

    private static final Duration GRACE = Duration.ofSeconds(20);

    private final Server server;
    private final Workers workers;
    private final URI uri;

    private ApiServer(Server server, Workers workers, URI uri) {
        this.server = server;
        this.workers = workers;
        this.uri = uri;
    }

    public static ApiServer start(Larch larch, ServerSettings settings) throws IOException {
        Server server = new Server(new QueuedThreadPool(Workers.THREADS, 4));
        ServerConnector connector = listen(server, settings);
        server.addConnector(connector);

        Workers workers = new Workers(settings.heap);
        ByteBudget budget = new ByteBudget(settings.heap);
        PrometheusMetrics metrics = new PrometheusMetrics(budget);
        Handler handler = acrossOrigins(new Dispatcher(larch, settings, workers, budget, metrics), settings);
        server.setHandler(new GracefulHandler(
                settings.prefix.isEmpty() ? handler : new ContextHandler(handler, settings.prefix)));
        server.setRequestLog(
                settings.requestLog == null
                        ? metrics
                        : new RequestLog.Collection(metrics, new JsonRequestLog(settings.requestLog)));
        server.setErrorHandler(ApiServer::refuse);
        LifeCycle.start(server);

        String host = InetAddress.getByName(settings.host).isAnyLocalAddress() ? "127.0.0.1" : settings.host;
        String authority = HostPort.normalizeHost(host) + ":" + connector.getLocalPort();
        return new ApiServer(server, workers, URI.create("http://" + authority + settings.prefix + "/"));
    }

    private static ServerConnector listen(Server server, ServerSettings settings) throws IOException {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADERS);
        // Jetty would otherwise hand over an earlier request's Authorization for one that differs only in letter case.
        http.setHeaderCacheCaseSensitive(true);
        // Behind a proxy the server does not know the scheme of its own address.
        http.setRelativeRedirectAllowed(true);
        ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
        connector.setHost(settings.host);
        connector.setPort(settings.port);
        try {
            connector.open();
        } catch (IOException e) {
            String why = e.getCause() == null ? e.getMessage() : e.getCause().getMessage();
            throw new IOException(
                    "Cannot listen on %s:%d: %s. Choose another --port (0 for any) or --host."
                            .formatted(settings.host, settings.port, why),
                    e);
        }
        return connector;
    }

    /** Tells browsers which origins may call. The guard is what refuses the others. */
    private static Handler acrossOrigins(Handler handler, ServerSettings settings) {
        if (settings.allowedOrigins.isEmpty()) {
            return handler;
        }
        CrossOriginHandler cors = new CrossOriginHandler();
        cors.setAllowedOriginPatterns(
                settings.allowedOrigins.stream().map(Pattern::quote).collect(Collectors.toSet()));
        cors.setAllowedHeaders(Set.of(
                "Authorization",
                "Content-Type",
                McpEndpoint.SESSION,
                McpEndpoint.VERSION,
                McpEndpoint.METHOD,
                McpEndpoint.NAME));
        cors.setExposedHeaders(Set.of(McpEndpoint.SESSION, "Retry-After"));
        cors.setAllowCredentials(false);
        cors.setHandler(handler);
        return cors;
    }

    /** Gives Jetty's own refusals, such as of a malformed request, the form of ours. */
    private static boolean refuse(Request request, Response response, Callback done) {
        Problem problem = response.getStatus() == 500
                        && request.getAttribute(ErrorHandler.ERROR_EXCEPTION) instanceof Throwable thrown
                ? Problem.of(thrown)
                : new Problem(response.getStatus(), String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE)));
        problem.reply().send(response, done);
        return true;
    }

    /** The explorer's address, for a browser on this machine. */
    public URI uri() {
        return uri;
    }

    @Override
    public void close() {
        stop(GRACE);
    }

    /** Cuts off the requests that outlast the grace. None of them was answered, so that is no failure. */
    void stop(Duration grace) {
        server.setStopTimeout(grace.toMillis());
        try (workers) {
            LifeCycle.stop(server);
        } catch (RuntimeException e) {
            if (!(e.getCause() instanceof TimeoutException)) {
                throw e;
            }
            LOG.log(System.Logger.Level.WARNING, "Requests that were still running have been cut off.");
        }
    }
}
