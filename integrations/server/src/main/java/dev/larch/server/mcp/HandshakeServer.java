package dev.larch.server.mcp;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The revisions up to 2025-11-25, whose sessions open with {@code initialize}. */
final class HandshakeServer {
    private final McpJsonMapper json;
    private final McpServerSession session;

    HandshakeServer(Tools tools, McpJsonMapper json, Consumer<Object> send) {
        Transport transport = new Transport(json, send);
        var server = McpServer.sync(new Provider(transport))
                .jsonMapper(json)
                .serverInfo(Tools.SERVER, Tools.version())
                .instructions(tools.instructions())
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                // The tools check their arguments themselves, and say more about what to do.
                .validateToolInputs(false)
                .immediateExecution(true);
        for (McpSchema.Tool tool : tools.definitions(json, McpSchema.Tool.class)) {
            server.toolCall(
                    tool,
                    (exchange, call) -> json.convertValue(
                            tools.call(tool.name(), call.arguments()), McpSchema.CallToolResult.class));
        }
        server.build();
        this.json = json;
        this.session = Objects.requireNonNull(transport.session);
        // The SDK holds back every request, even a ping, until this arrives. No tool needs to know the client.
        handle(new McpSchema.JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED, null));
    }

    void receive(String line) throws IOException {
        handle(McpSchema.deserializeJsonRpcMessage(json, line));
    }

    /** The session answers a failed request itself, so what is dropped here is a notification's failure. */
    private void handle(McpSchema.JSONRPCMessage message) {
        session.handle(message).onErrorComplete().block();
    }

    private record Provider(Transport transport) implements McpServerTransportProvider {
        @Override
        public void setSessionFactory(McpServerSession.Factory factory) {
            transport.session = factory.create(transport);
        }

        @Override
        public Mono<Void> notifyClients(String method, Object params) {
            return Objects.requireNonNull(transport.session).sendNotification(method, params);
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }

    private static final class Transport implements McpServerTransport {
        private final McpJsonMapper json;
        private final Consumer<Object> send;
        private @Nullable McpServerSession session;

        Transport(McpJsonMapper json, Consumer<Object> send) {
            this.json = json;
            this.send = send;
        }

        @Override
        public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
            return Mono.fromRunnable(() -> send.accept(message));
        }

        @Override
        public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
            return json.convertValue(data, type);
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
