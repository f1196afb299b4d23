package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message that the protocol itself refuses. What a tool refuses is a result, which the model gets to read. */
public final class RpcError extends RuntimeException {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;
    public static final int INTERNAL_ERROR = -32603;
    public static final int HEADER_MISMATCH = -32020;

    private static final int UNSUPPORTED_VERSION = -32022;
    private static final long serialVersionUID = 1L;

    private final int code;
    private @Nullable String requested;

    public RpcError(int code, @Nullable String message) {
        super(message);
        this.code = code;
    }

    public static RpcError unsupported(String revision) {
        RpcError error = new RpcError(
                UNSUPPORTED_VERSION,
                "Unsupported protocol version; expected %s, or a session that opens with initialize: %s."
                        .formatted(Revisions.STATELESS, String.join(", ", Revisions.HANDSHAKE)));
        error.requested = revision;
        return error;
    }

    /** The answer to a message. It has no id if the message has no valid one, since MCP forbids null. */
    public JsonNode answer(JsonNode message) {
        ObjectNode answer = Json.object().put("jsonrpc", "2.0");
        if (McpSession.isId(message.path("id"))) {
            answer.set("id", message.get("id"));
        }
        ObjectNode error = answer.putObject("error").put("code", code).put("message", getMessage());
        if (requested != null) {
            error.putObject("data")
                    .put("requested", requested)
                    .set("supported", Json.strings(List.of(Revisions.STATELESS)));
        }
        return answer;
    }
}
