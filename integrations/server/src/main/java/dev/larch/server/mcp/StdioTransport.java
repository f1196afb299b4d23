package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.JsonBytes;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The stdio transport: one message a line, each answered before the next is read.
 *
 * <p>The SDK's own transport for handshake sessions stops reading at the first malformed line, drops the answers that
 * are pending when the input ends, and tells nobody that it has ended.
 */
public final class StdioTransport implements AutoCloseable {
    /** Held because the logging system would drop a logger, and its level, that nobody holds. */
    private static final Logger SDK_LOG = Logger.getLogger("io.modelcontextprotocol");

    private final ObjectMapper mapper = new ObjectMapper();
    private final PrintStream out;
    private final HandshakeServer handshake;
    private final StatelessServer stateless;
    private boolean closed;
    private @Nullable IOException failure;

    public StdioTransport(Tools tools, PrintStream out) {
        // The SDK's log lines quote whole messages, which hold users' text.
        SDK_LOG.setLevel(Level.OFF);
        McpJsonMapper json = new JacksonMcpJsonMapper(mapper);
        this.out = out;
        this.handshake = new HandshakeServer(tools, json, this::send);
        this.stateless = new StatelessServer(tools, json, this::send);
    }

    /** Reads on a daemon thread, since nothing can interrupt a read of standard input. */
    public void listen(InputStream in, Runnable atEnd) {
        Thread reader = new Thread(() -> readAll(new BufferedInputStream(in), atEnd), "larch-mcp");
        reader.setDaemon(true);
        reader.start();
    }

    private void readAll(InputStream in, Runnable atEnd) {
        try {
            for (byte[] line = readLine(in); line != null; line = readLine(in)) {
                receive(line);
            }
        } catch (IOException e) {
            synchronized (this) {
                failure = e;
            }
        } finally {
            atEnd.run();
        }
    }

    /** Keeps one byte more than the limit of a line that is too long, and returns null at the end of the input. */
    private static byte @Nullable [] readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next;
        while ((next = in.read()) != -1 && next != '\n') {
            if (line.size() <= JsonBytes.MAX) {
                line.write(next);
            }
        }
        return next == -1 && line.size() == 0 ? null : line.toByteArray();
    }

    private synchronized void receive(byte[] line) {
        if (closed) {
            return;
        }
        try {
            if (line.length > JsonBytes.MAX) {
                throw new IllegalArgumentException(
                        "The message is over the limit of " + (JsonBytes.MAX >> 20) + " MiB.");
            }
            JsonNode message = JsonBytes.parse(line);
            if (!message.isMissingNode()) {
                dispatch(message, Json.write(message));
            }
        } catch (IllegalArgumentException e) {
            refuse(Json.object(), ErrorCodes.PARSE_ERROR, String.valueOf(e.getMessage()));
        }
    }

    private void dispatch(JsonNode message, String text) {
        try {
            if (StatelessServer.speaks(message)) {
                stateless.receive(text);
            } else {
                handshake.receive(text);
            }
        } catch (IOException | RuntimeException e) {
            refuse(message, ErrorCodes.INVALID_REQUEST, "Expected one JSON-RPC 2.0 message of MCP on each line.");
        }
    }

    private void refuse(JsonNode request, int code, String why) {
        ObjectNode reply = Json.object().put("jsonrpc", "2.0");
        reply.set("id", request.get("id"));
        reply.putObject("error").put("code", code).put("message", why);
        send(reply);
    }

    private void send(Object message) {
        out.print(Json.write(mapper.valueToTree(message)) + "\n");
        out.flush();
    }

    /** Waits for the answer that is being worked on, and takes no further request. */
    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (failure != null) {
            throw failure;
        }
    }
}
