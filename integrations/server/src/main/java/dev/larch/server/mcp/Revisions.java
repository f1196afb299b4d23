package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** The protocol's revisions that this server speaks. */
public final class Revisions {
    /** Each request names this one itself. */
    public static final String STATELESS = "2026-07-28";

    /** A session agrees on one of these at {@code initialize}. The newest is first. */
    public static final List<String> HANDSHAKE = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    static final String WITH_BATCHES = "2025-03-26";
    static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
    static final String CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";

    private Revisions() {}

    /** The revision in a stateless request, or a missing node. */
    public static JsonNode namedBy(JsonNode request) {
        return meta(request).path(VERSION_KEY);
    }

    static boolean isStateless(JsonNode request) {
        return meta(request).has(VERSION_KEY)
                || meta(request).has(CAPABILITIES_KEY)
                || request.path("method").asText().equals("server/discover");
    }

    /** Refuses a request that belongs to no session, and does not say what a session would have agreed on. */
    static void requireStateless(JsonNode request) {
        JsonNode named = namedBy(request);
        if (named.isTextual() && !named.asText().equals(STATELESS)) {
            throw RpcError.unsupported(named.asText());
        }
        if (!named.isTextual() || !meta(request).path(CAPABILITIES_KEY).isObject()) {
            throw new RpcError(
                    RpcError.INVALID_PARAMS,
                    "Expected \"%s\" and \"%s\" in params._meta, or a session that opens with initialize."
                            .formatted(VERSION_KEY, CAPABILITIES_KEY));
        }
    }

    private static JsonNode meta(JsonNode request) {
        return request.path("params").path("_meta");
    }
}
