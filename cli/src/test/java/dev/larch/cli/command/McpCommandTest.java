package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Larch;
import dev.larch.testing.WordEmbedder;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpCommandTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Test
    void theSdksClientUsesAProcessWhoseNoiseGoesToStandardError(@TempDir Path store) {
        ServerParameters command = ServerParameters.builder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .args(
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        NoisyServer.class.getName(),
                        "mcp",
                        "--store=" + store,
                        "--space=ada")
                .build();
        List<String> errors = new CopyOnWriteArrayList<>();
        StdioClientTransport transport = new StdioClientTransport(command, McpJsonDefaults.getMapper());
        transport.setStdErrorHandler(errors::add);
        McpSyncClient client = McpClient.sync(transport)
                .initializationTimeout(PATIENCE)
                .requestTimeout(PATIENCE)
                .build();
        try {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("larch");
            assertThat(client.listTools().tools())
                    .map(McpSchema.Tool::name)
                    .contains("remember", "recall", "expand", "update", "forget");
            assertThat(call(client, "remember", Map.of("id", "home", "text", "I moved to São Paulo."))
                            .isError())
                    .isFalse();
            assertThat(call(client, "recall", Map.of("query", "moved"))
                            .content()
                            .toString())
                    .contains("São Paulo");
            assertThat(call(client, "recall", Map.of()).isError()).isTrue();
        } finally {
            client.closeGracefully();
        }

        assertThat(errors).contains(NoisyServer.NOISE).noneMatch(line -> line.contains("Paulo"));
        try (Larch larch =
                Larch.builder().embedder(new WordEmbedder()).readOnly(true).open(store)) {
            assertThat(larch.space("ada").get("home")).isPresent();
        }
    }

    private static McpSchema.CallToolResult call(McpSyncClient client, String tool, Map<String, Object> arguments) {
        return client.callTool(
                McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
    }
}
