package dev.larch.server.http;

import dev.larch.Larch;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A running server for one store, on loopback. Closing it lets the requests in progress finish. */
public final class ApiServer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(ApiServer.class.getName());
    private static final String HOST = "127.0.0.1";
    private static final int THREADS = 48;
    /** Enough for several names of 1,024 characters, each of which may take nine bytes in a query string. */
    private static final int MAX_HEADERS = 64 << 10;

    private static final Duration GRACE = Duration.ofSeconds(20);

    private final Server server;
    private final URI uri;

    private ApiServer(Server server, int port) {
        this.server = server;
        this.uri = URI.create("http://" + HOST + ":" + port + "/");
    }

    /** Listens on a port, or on any free one if it is 0. */
    public static ApiServer start(Larch larch, String defaultSpace, int port, String token) throws IOException {
        Server server = new Server(new QueuedThreadPool(THREADS, 4));
        ServerConnector connector = listen(server, port);
        server.addConnector(connector);
        server.setHandler(new GracefulHandler(new Dispatcher(larch, defaultSpace, new RequestGuard(token))));
        server.setErrorHandler(ApiServer::refuse);
        LifeCycle.start(server);
        return new ApiServer(server, connector.getLocalPort());
    }

    private static ServerConnector listen(Server server, int port) throws IOException {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADERS);
        // Jetty would otherwise hand over an earlier request's Authorization for one that differs only in letter case.
        http.setHeaderCacheCaseSensitive(true);
        ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
        connector.setHost(HOST);
        connector.setPort(port);
        try {
            connector.open();
        } catch (IOException e) {
            String why = e.getCause() == null ? e.getMessage() : e.getCause().getMessage();
            throw new IOException(
                    "Cannot listen on %s:%d: %s. Choose another --port, or 0 for any.".formatted(HOST, port, why), e);
        }
        return connector;
    }

    /** Gives Jetty's own refusals, such as of a malformed request, the form of ours. */
    private static boolean refuse(Request request, Response response, Callback done) {
        Object message = request.getAttribute(ErrorHandler.ERROR_MESSAGE);
        new Problem(response.getStatus(), String.valueOf(message)).reply().send(response, done);
        return true;
    }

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
        try {
            LifeCycle.stop(server);
        } catch (RuntimeException e) {
            if (!(e.getCause() instanceof TimeoutException)) {
                throw e;
            }
            LOG.log(System.Logger.Level.WARNING, "Requests that were still running have been cut off.");
        }
    }
}
