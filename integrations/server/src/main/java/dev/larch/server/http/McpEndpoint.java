package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.Json;
import dev.larch.server.access.GrantedStore;
import dev.larch.server.mcp.Answer;
import dev.larch.server.mcp.GrantedTools;
import dev.larch.server.mcp.McpSession;
import dev.larch.server.mcp.Revisions;
import dev.larch.server.mcp.RpcError;
import dev.larch.server.mcp.RunningCalls;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.jspecify.annotations.Nullable;

/**
 * MCP's Streamable HTTP transport. The server sends nothing unasked, so each POST gets one JSON answer.
 *
 * <p>A session's id is its revision and a random part, and nothing else is kept: it outlasts a restart, works on any
 * replica and grants nothing. It only tells whose call a cancellation means.
 */
final class McpEndpoint {
    static final String PATH = "/mcp";
    static final String SESSION = "Mcp-Session-Id";
    static final String VERSION = "MCP-Protocol-Version";
    static final String METHOD = "Mcp-Method";
    static final String NAME = "Mcp-Name";

    private static final Pattern SESSION_ID = Pattern.compile("([0-9-]{10})\\.[0-9a-f-]{36}");

    private final String defaultSpace;
    private final Workers workers;
    private final RunningCalls running = new RunningCalls();

    McpEndpoint(String defaultSpace, Workers workers) {
        this.defaultSpace = defaultSpace;
        this.workers = workers;
    }

    CompletableFuture<Reply> answer(Exchange exchange, GrantedStore store) {
        exchange.requireMethod("POST");
        QueryString query = new QueryString(exchange.request, PATH, List.of("space", "also"));
        String space = query.one("space").orElse(store.grant().defaultSpace(defaultSpace));
        GrantedTools tools = new GrantedTools(store, space, query.all("also"));
        exchange.labels.space = space;
        return exchange.withBody(exchange.request.getComponents().getExecutor(), body -> {
            JsonNode message = Json.object();
            try {
                message = parse(body);
                return receive(exchange, tools, message);
            } catch (RpcError e) {
                return CompletableFuture.completedFuture(Reply.json(400, "application/json", e.answer(message)));
            }
        });
    }

    private static JsonNode parse(RequestBody body) {
        try {
            return body.parse();
        } catch (IllegalArgumentException e) {
            throw new RpcError(RpcError.PARSE_ERROR, e.getMessage());
        }
    }

    private CompletableFuture<Reply> receive(Exchange exchange, GrantedTools tools, JsonNode message) {
        HttpFields headers = exchange.request.getHeaders();
        boolean opens = message.path("method").asText().equals("initialize");
        boolean stateless = Revisions.namedBy(message).isTextual();
        if (stateless && message.has("id")) {
            requireMirrored(headers, message);
        }
        String id = stateless || opens ? null : headers.get(SESSION);
        String revision = stateless || opens ? null : revision(headers.get(VERSION), id);
        String client = exchange.labels.token + " " + (id == null ? UUID.randomUUID() : id);
        McpSession session = new McpSession(tools, running, client, revision);

        Answer answer = session.receive(message);
        if (opens) {
            session.revision()
                    .ifPresent(agreed -> exchange.response.getHeaders().put(SESSION, agreed + "." + UUID.randomUUID()));
        }
        boolean calls = !answer.calls().isEmpty();
        if (calls) {
            String tool = message.at("/params/name").asText();
            exchange.labels.tool = GrantedTools.names().contains(tool) ? tool : "";
            workers.general().execute(answer::runCalls);
        }
        // The earlier revisions cancel by a notification, and a client of theirs may hang up and still mean it.
        CompletableFuture<Optional<JsonNode>> answered = calls && stateless
                ? HangUpWatch.during(answer.message(), exchange, () -> session.cancel(message.get("id")))
                : answer.message();
        return answered.thenApply(sent -> sent.map(json -> Reply.json(status(json, revision), "application/json", json))
                .orElse(calls ? Reply.bytes(200, "text/event-stream", new byte[0]) : Reply.empty(202)));
    }

    /** The revision of a session, or null if the request shows none. */
    private static @Nullable String revision(@Nullable String header, @Nullable String sessionId) {
        if (Revisions.STATELESS.equals(header)) {
            return null;
        }
        if (header != null && !Revisions.HANDSHAKE.contains(header)) {
            throw RpcError.unsupported(header);
        }
        if (sessionId == null) {
            return header;
        }
        Matcher session = SESSION_ID.matcher(sessionId);
        if (!session.matches() || !Revisions.HANDSHAKE.contains(session.group(1))) {
            throw new Problem(404, "There is no such session. Send initialize again.");
        }
        return session.group(1);
    }

    /** A proxy may have routed or allowed the request by its headers, so they must say what the body says. */
    private static void requireMirrored(HttpFields headers, JsonNode request) {
        requireHeader(VERSION, headers.get(VERSION), Revisions.namedBy(request));
        requireHeader(METHOD, headers.get(METHOD), request.path("method"));
        if (request.path("method").asText().equals("tools/call")) {
            requireHeader(NAME, decoded(headers.get(NAME)), request.at("/params/name"));
        }
    }

    private static void requireHeader(String name, @Nullable String value, JsonNode inBody) {
        if (inBody.isTextual() && !inBody.asText().equals(value)) {
            throw new RpcError(
                    RpcError.HEADER_MISMATCH,
                    "The header %s is %s; expected what the body has."
                            .formatted(name, value == null ? "missing" : "different"));
        }
    }

    private static @Nullable String decoded(@Nullable String value) {
        String start = "=?base64?";
        if (value == null
                || !value.startsWith(start)
                || !value.substring(start.length()).endsWith("?=")) {
            return value;
        }
        try {
            return new String(Base64.getDecoder().decode(value.substring(start.length(), value.length() - 2)), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new RpcError(RpcError.HEADER_MISMATCH, "The header " + NAME + " is not valid Base64.");
        }
    }

    /** Within a session, only a message that is no request at all fails in HTTP's terms as well. */
    private static int status(JsonNode answer, @Nullable String revision) {
        int code = answer.at("/error/code").asInt();
        if (code == 0 || (revision != null && code != RpcError.INVALID_REQUEST)) {
            return 200;
        }
        return switch (code) {
            case RpcError.METHOD_NOT_FOUND -> 404;
            case RpcError.INTERNAL_ERROR -> 500;
            default -> 400;
        };
    }
}
