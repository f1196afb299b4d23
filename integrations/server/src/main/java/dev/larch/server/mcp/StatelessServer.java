package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The revisions from 2026-07-28, in which each request names its own revision. */
final class StatelessServer {
    private final McpJsonMapper json;
    private final Consumer<Object> send;
    private final McpServer server;

    StatelessServer(Tools tools, McpJsonMapper json, Consumer<Object> send) {
        this.json = json;
        this.send = send;
        this.server = McpServer.builder()
                .jsonMapper(json)
                .serverInfo(McpSchema.Implementation.builder(Tools.SERVER, Tools.version())
                        .build())
                .instructions(tools.instructions())
                .feature(
                        ToolsFeature.ofSync(new Repository(tools, json, tools.definitions(json, McpSchema.Tool.class))))
                .build();
    }

    static boolean speaks(JsonNode message) {
        return message.path("params").path("_meta").has(McpSchema.MetaKeys.PROTOCOL_VERSION)
                || message.path("method").asText().equals(McpSchema.METHOD_SERVER_DISCOVER);
    }

    /** Ignores notifications: the only one is a cancellation, and its request has been answered by then. */
    void receive(String line) throws IOException {
        if (JsonRpc.deserializeMessage(json, line) instanceof JsonRpc.JSONRPCRequest request) {
            McpTransportResponse answer =
                    server.handleBlocking(McpTransportContext.EMPTY, request).block();
            if (answer instanceof McpTransportResponse.Result result) {
                send.accept(result.response());
            } else if (answer instanceof McpTransportResponse.Error error) {
                send.accept(error.response());
            } else if (answer instanceof McpTransportResponse.Streaming streaming) {
                streaming.messages().subscribe(send);
            }
        }
    }

    private record Repository(Tools tools, McpJsonMapper json, List<McpSchema.Tool> definitions)
            implements McpSyncToolRepository {
        @Override
        public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
            return ToolsPage.of(definitions);
        }

        @Override
        public @Nullable McpSyncTool find(McpRequestContext context, String name) {
            return definitions.stream()
                    .filter(tool -> tool.name().equals(name))
                    .map(tool -> McpSyncTool.of(tool, (ignored, call) -> McpSyncResponse.result(result(call))))
                    .findFirst()
                    .orElse(null);
        }

        private McpSchema.CallToolResult result(McpSchema.CallToolRequest call) {
            return json.convertValue(tools.call(call.name(), call.arguments()), McpSchema.CallToolResult.class);
        }
    }
}
