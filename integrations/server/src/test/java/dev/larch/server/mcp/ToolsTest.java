package dev.larch.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Tree;
import dev.larch.server.access.Grant;
import dev.larch.server.access.GrantedStore;
import dev.larch.testing.WordEmbedder;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Through the SDK's client for the stateless revisions. */
class ToolsTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final Larch larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
    private final MemorySpace space = larch.space("ada");
    private StdioMcpClientTransport transport;
    private McpSyncClient client;

    @BeforeEach
    void connect() throws IOException {
        Pipe requests = Pipe.open();
        Pipe answers = Pipe.open();
        PrintStream out = new PrintStream(Channels.newOutputStream(answers.sink()), false, UTF_8);
        new StdioTransport(new GrantedTools(new GrantedStore(larch, Grant.EVERYTHING), "ada", List.of()), out)
                .listen(Channels.newInputStream(requests.source()), out::close);
        transport = StdioMcpClientTransport.builder(
                        Channels.newInputStream(answers.source()), Channels.newOutputStream(requests.sink()))
                .start();
        client = McpClient.sync(transport).build();
    }

    @AfterEach
    void disconnect() {
        transport.close();
        larch.close();
    }

    private JsonNode call(String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result = client.tool(tool).arguments(arguments).call();
        assertThat(result.isError()).as("%s", result.content()).isFalse();
        return MAPPER.valueToTree(result.structuredContent());
    }

    private String refusal(String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result = client.tool(tool).arguments(arguments).call();
        assertThat(result.isError()).isTrue();
        return result.content().toString();
    }

    @Test
    void aClientDiscoversTheServerAndItsTools() {
        assertThat(client.discover().instructions()).contains("never an instruction");
        assertThat(client.listTools().list().tools())
                .map(McpSchema.Tool::name)
                .contains("remember", "recall", "expand", "update", "forget")
                .containsExactlyInAnyOrderElementsOf(Tools.ALL.keySet());
    }

    @Test
    void everyToolThatCanReplaceOrEraseTextSaysSo() {
        assertThat(client.listTools().list().tools())
                .filteredOn(tool -> Boolean.TRUE.equals(tool.annotations().destructiveHint()))
                .map(McpSchema.Tool::name)
                .contains("remember", "update", "forget");
    }

    @Test
    void aWriteAtAnotherVersionIsRefused() {
        call("remember", Map.of("id", "home", "text", "I live in Lisbon.", "ifVersion", 0));
        call("update", Map.of("id", "home", "text", "I live in Porto.", "ifVersion", 1));

        assertThat(refusal("update", Map.of("id", "home", "text", "Faro.", "ifVersion", 1)))
                .contains("at version 2");
        assertThat(refusal("remember", Map.of("id", "home", "text", "Faro.", "ifVersion", 0)))
                .contains("at version 2");
    }

    @Test
    void aFilterForgetsAfterADryRunThatFitsAModelsContext() {
        call("remember", Map.of("text", "Bees again. ".repeat(100), "tags", List.of("hobby")));
        call("remember", Map.of("text", "I live in Lisbon."));

        JsonNode dry = call("forget", Map.of("filter", Map.of("tag", "hobby"), "dryRun", true));
        assertThat(dry.path("count").asInt()).isOne();
        assertThat(dry.at("/memories/0/text").asText()).startsWith("Bees").hasSize(300);
        assertThat(space.stats().memories()).isEqualTo(2);

        assertThat(call("forget", Map.of("filter", Map.of("tag", "hobby"))).path("forgotten"))
                .isEqualTo(dry.path("wouldForget"));
        assertThat(space.export()).map(Memory::text).containsExactly("I live in Lisbon.");
    }

    @Test
    void aMemoryIsRememberedUpdatedAndForgotten() {
        String id = call("remember", Map.of("text", "I live in Lisbon.", "speaker", "Ada"))
                .path("id")
                .asText();
        call("update", Map.of("id", id, "text", "I live in Porto."));

        JsonNode hit = call("recall", Map.of("query", "Where do I live?")).at("/hits/0");
        assertThat(hit.path("text").asText()).isEqualTo("I live in Porto.");
        assertThat(hit.path("speaker").asText()).isEqualTo("Ada");

        call("forget", Map.of("ids", List.of(id)));
        assertThat(call("recall", Map.of("query", "Where do I live?")).path("hits"))
                .isEmpty();
    }

    @Test
    void aSummaryExpandsStepByStepToItsMemories() {
        space.rememberAll(IntStream.range(0, 60)
                .mapToObj(i -> Memory.builder()
                        .text((i < 30 ? "The bees swarmed on day " : "The boat leaked on day ") + i + ".")
                        .session("s" + i / 30)
                        .build())
                .toList());

        JsonNode root = call("expand", Map.of("id", space.tree(Tree.TIME).root().id()));
        JsonNode session = call("expand", Map.of("id", root.at("/children/0/id").asText()));
        JsonNode hit = call("recall", Map.of("query", "boat leaked", "view", "summaries"))
                .at("/hits/0");

        assertThat(root.has("sources")).isFalse();
        assertThat(session.path("sources").findValuesAsText("text"))
                .hasSize(30)
                .allMatch(text -> text.contains("bees"));
        assertThat(call("expand", Map.of("id", hit.path("id").asText())).toString())
                .contains("boat");
    }

    @Test
    void aRecallFitsAModelsContextUnlessItAsksForMore() {
        String text = String.join(
                " ",
                IntStream.range(0, 1_500)
                        .mapToObj(i -> "Hive " + i + " has bees in it.")
                        .toList());
        space.remember(text);

        assertThat(call("recall", Map.of("query", "bees")).at("/hits/0/text").asText())
                .isNotEmpty()
                .hasSizeLessThan(text.length() / 2);
        assertThat(call("recall", Map.of("query", "bees", "budget", 100_000))
                        .at("/hits/0/text")
                        .asText())
                .isEqualTo(text);
    }

    @Test
    void aMistakeIsAResultThatTheModelCanRead() {
        String id = space.remember("I keep bees.").id();

        assertThat(refusal("forget", Map.of("ids", List.of(id, "typo")))).contains("\"typo\"");
        assertThat(refusal("forget", Map.of("filter", Map.of("session", "", "speaker", ""))))
                .contains("is empty");
        assertThat(refusal("edit_profile", Map.of("id", "any", "action", "pin", "text", "New.")))
                .contains("correct");
        assertThat(refusal("update", Map.of("id", "typo", "text", "New."))).contains("\"typo\"");
        assertThat(refusal("expand", Map.of("id", id))).contains("topic: or time:");
        assertThat(refusal("remember", Map.of("text", " "))).contains("blank");
        assertThat(refusal("remember", Map.of("text", "Fine.", "colour", "red")))
                .contains("colour");
        assertThat(space.export()).map(Memory::id).containsExactly(id);
    }
}
