package dev.larch.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An OpenAI-compatible server on loopback that plays a script and records what it is sent. When the script has run out,
 * it embeds with the {@link WordEmbedder} and gives every chat the same reply.
 */
public final class ScriptedServer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    static {
        // Otherwise every reply waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final Queue<Reply> script = new ConcurrentLinkedQueue<>();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Reply otherwise = Reply.text("Noted.");

    public ScriptedServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    /** The base URL, which ends in /v1. */
    public URI url() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/v1");
    }

    /** Adds replies to the script, one for each request. */
    public void next(Reply... replies) {
        script.addAll(List.of(replies));
    }

    /** Sets the reply to chats once the script has run out. */
    public void otherwise(Reply reply) {
        otherwise = reply;
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public Request lastRequest() {
        List<Request> all = requests();
        return all.get(all.size() - 1);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestURI().toString(),
                    Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), ""),
                    JSON.readTree(exchange.getRequestBody().readAllBytes()));
            requests.add(request);
            replyTo(request).send(request, exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private Reply replyTo(Request request) {
        if (request.partsAToolCall()) {
            return Reply.status(400, "{\"error\": {\"message\": \"A tool call is parted from its result.\"}}");
        }
        Reply unscripted = request.path().contains("/embeddings") ? Reply.embeddings() : otherwise;
        return Objects.requireNonNullElse(script.poll(), unscripted);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
