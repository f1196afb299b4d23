package dev.larch.server.mcp;

import static dev.larch.server.mcp.RpcError.INTERNAL_ERROR;
import static dev.larch.server.mcp.RpcError.INVALID_PARAMS;
import static dev.larch.server.mcp.RpcError.INVALID_REQUEST;
import static dev.larch.server.mcp.RpcError.METHOD_NOT_FOUND;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.Failures;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers one client's messages, on either transport. Nothing here waits: a tool call is handed back to be run. */
public final class McpSession {
    private static final int MAX_BATCH = 1_000;
    private static final List<String> LOG_LEVELS =
            List.of("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

    private final GrantedTools tools;
    private final RunningCalls running;
    private final String client;
    private @Nullable String revision;

    /**
     * Starts or resumes a session.
     *
     * @param client what tells this client's calls from the others that are running
     * @param revision what an earlier {@code initialize} agreed on
     */
    public McpSession(GrantedTools tools, RunningCalls running, String client, @Nullable String revision) {
        this.tools = tools;
        this.running = running;
        this.client = client;
        this.revision = revision;
    }

    public Optional<String> revision() {
        return Optional.ofNullable(revision);
    }

    static boolean isId(JsonNode id) {
        return id.isTextual() || id.isIntegralNumber();
    }

    public Answer receive(JsonNode message) {
        return message.isArray() ? batch(message) : single(message);
    }

    public void cancel(JsonNode id) {
        running.cancel(client, id);
    }

    private Answer batch(JsonNode messages) {
        if (!Revisions.WITH_BATCHES.equals(revision) || messages.isEmpty() || messages.size() > MAX_BATCH) {
            String why = "Expected one message. Only a session of revision %s takes a batch, of 1 to %d.";
            return refuse(messages, why.formatted(Revisions.WITH_BATCHES, MAX_BATCH));
        }
        List<Answer> answers = messages.valueStream()
                .map(message -> message.path("method").asText().equals("initialize") || Revisions.isStateless(message)
                        ? refuse(message, "This request cannot be part of a batch.")
                        : single(message))
                .toList();
        CompletableFuture<Optional<JsonNode>> all = CompletableFuture.allOf(
                        answers.stream().map(Answer::message).toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> {
                    List<JsonNode> sent = answers.stream()
                            .flatMap(answer -> answer.message().join().stream())
                            .toList();
                    return sent.isEmpty() ? Optional.empty() : Optional.of(Json.array(sent, each -> each));
                });
        return new Answer(
                all, answers.stream().flatMap(answer -> answer.calls().stream()).toList());
    }

    private Answer single(JsonNode message) {
        if (!message.has("method") && (message.has("result") || message.has("error"))) {
            return Answer.NONE;
        }
        if (!"2.0".equals(message.path("jsonrpc").textValue())
                || !message.path("method").isTextual()) {
            return refuse(message, "Expected an object with \"jsonrpc\": \"2.0\" and a \"method\".");
        }
        if (!message.has("id")) {
            if (message.get("method").asText().equals("notifications/cancelled")) {
                cancel(message.path("params").path("requestId"));
            }
            return Answer.NONE;
        }
        if (!isId(message.get("id"))) {
            return refuse(message, "Expected \"id\" to be a string or a whole number.");
        }
        try {
            return request(message);
        } catch (RpcError e) {
            return Answer.of(e.answer(message));
        }
    }

    private static Answer refuse(JsonNode message, String why) {
        return Answer.of(new RpcError(INVALID_REQUEST, why).answer(message));
    }

    private Answer request(JsonNode request) {
        String method = request.get("method").asText();
        JsonNode params = optionalObject(request, "params");
        optionalObject(params, "_meta");
        boolean stateless = Revisions.isStateless(request)
                || (revision == null && !method.equals("initialize") && !method.equals("ping"));
        if (stateless) {
            Revisions.requireStateless(request);
        }
        if (method.equals("tools/call")) {
            return call(request, params, stateless);
        }
        return Answer.of(answer(request, stateless ? stateless(method, params) : handshake(method, params), stateless));
    }

    private ObjectNode stateless(String method, JsonNode params) {
        ObjectNode result = switch (method) {
            case "server/discover" ->
                description().<ObjectNode>set("supportedVersions", Json.strings(List.of(Revisions.STATELESS)));
            case "tools/list" -> list(params);
            default -> throw unknown(method);
        };
        // The tools depend on the token.
        return result.put("ttlMs", 0).put("cacheScope", "private");
    }

    private ObjectNode handshake(String method, JsonNode params) {
        return switch (method) {
            case "initialize" -> initialize(params);
            case "ping" -> Json.object();
            case "tools/list" -> list(params);
            case "logging/setLevel" -> {
                // The server sends no log messages, at any level.
                required(params, "level", level -> LOG_LEVELS.contains(level.asText()), "one of " + LOG_LEVELS);
                yield Json.object();
            }
            default -> throw unknown(method);
        };
    }

    private ObjectNode initialize(JsonNode params) {
        String wanted = required(params, "protocolVersion", JsonNode::isTextual, "a string")
                .asText();
        optionalObject(params, "capabilities");
        optionalObject(params, "clientInfo");
        revision = Revisions.HANDSHAKE.contains(wanted) ? wanted : Revisions.HANDSHAKE.get(0);
        ObjectNode result = description().put("protocolVersion", revision);
        result.withObjectProperty("capabilities").putObject("logging");
        return result.set("serverInfo", serverInfo());
    }

    private ObjectNode description() {
        ObjectNode description = Json.object().put("instructions", tools.instructions());
        description.putObject("capabilities").putObject("tools").put("listChanged", false);
        return description;
    }

    private static JsonNode serverInfo() {
        String version = McpSession.class.getPackage().getImplementationVersion();
        return Json.object().put("name", "larch").put("version", Objects.requireNonNullElse(version, "unreleased"));
    }

    private ObjectNode list(JsonNode params) {
        if (params.hasNonNull("cursor")) {
            throw new RpcError(INVALID_PARAMS, "The tools fit on one page, so no cursor is valid.");
        }
        return Json.object().set("tools", tools.definitions());
    }

    private Answer call(JsonNode request, JsonNode params, boolean stateless) {
        String name = required(params, "name", JsonNode::isTextual, "a string").asText();
        ObjectNode arguments = optionalObject(params, "arguments");
        if (!GrantedTools.exists(name)) {
            throw new RpcError(INVALID_PARAMS, "There is no tool \"" + name + "\". tools/list names them.");
        }
        return running.add(client, request.get("id"), () -> {
            try {
                return answer(request, tools.call(name, arguments), stateless);
            } catch (RuntimeException | Error e) {
                return new RpcError(INTERNAL_ERROR, Failures.unexpected(e)).answer(request);
            }
        });
    }

    private static JsonNode answer(JsonNode request, ObjectNode result, boolean stateless) {
        if (stateless) {
            result.put("resultType", "complete")
                    .putObject("_meta")
                    .set("io.modelcontextprotocol/serverInfo", serverInfo());
        }
        return Json.object()
                .put("jsonrpc", "2.0")
                .<ObjectNode>set("id", request.get("id"))
                .set("result", result);
    }

    private static ObjectNode optionalObject(JsonNode parent, String name) {
        return parent.hasNonNull(name)
                ? (ObjectNode) required(parent, name, JsonNode::isObject, "an object")
                : Json.object();
    }

    private static JsonNode required(JsonNode parent, String name, Predicate<JsonNode> test, String expected) {
        JsonNode value = parent.path(name);
        if (!test.test(value)) {
            String found = value.isMissingNode() ? "missing" : Json.kind(value);
            throw new RpcError(INVALID_PARAMS, "\"%s\" is %s; expected %s.".formatted(name, found, expected));
        }
        return value;
    }

    private static RpcError unknown(String method) {
        return new RpcError(METHOD_NOT_FOUND, "This revision of the protocol has no method \"" + method + "\" here.");
    }
}
