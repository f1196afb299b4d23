package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.Tree;
import dev.larch.server.Rpc;
import dev.larch.server.access.Access;
import dev.larch.server.access.Grant;
import dev.larch.server.access.TokenFile;
import dev.larch.server.access.Tokens;
import dev.larch.server.mcp.GrantedTools;
import dev.larch.testing.WordEmbedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every route and tool against scoped tokens. The store is opened read-only, so a call that is marked as reading and
 * does write fails here. A new one that reads needs a sample below if it has required arguments.
 */
class ScopeTest {
    /** Another user's space, which is also the server's default. Its name is in all that it holds. */
    private static final String OTHER = "quetzal";

    private static final Map<String, String> ROUTE_SAMPLES = Map.of(
            "/api/get", "?id=home",
            "/api/note", "?id=home",
            "/api/continuations", "?after=live",
            "/api/tree/root", "?tree=topic",
            "/api/tree/node", "?id=NODE",
            "/api/tree/children", "?id=NODE",
            "/api/tree/periods", "?unit=days",
            "/api/tree/sources", "?id=NODE",
            "/api/recall", "{'query': 'Where do I live?'}",
            "/api/workingMemory", "{'query': 'Where do I live?', 'budget': 500}");
    private static final Map<String, String> TOOL_SAMPLES = Map.of(
            "recall", "{'query': 'Where do I live?'}",
            "expand", "{'id': 'NODE'}");

    @TempDir
    static Path directory;

    private static Larch larch;
    private static TokenFile file;
    private static ApiServer server;
    private static Client reader;
    private static Client writer;

    @BeforeAll
    static void serve() throws IOException {
        Larch.Builder builder = Larch.builder().embedder(new WordEmbedder());
        try (Larch filling = builder.open(directory.resolve("store"))) {
            for (String space : List.of("ada", "handbook", OTHER)) {
                filling.space(space)
                        .remember(Memory.builder()
                                .id("home")
                                .text("I live in " + space + ".")
                                .build());
            }
        }
        larch = builder.readOnly(true).open(directory.resolve("store"));
        file = new TokenFile(directory.resolve("tokens"));
        server = ApiServer.start(
                larch,
                new ServerSettings(new Tokens(TestServer.TOKEN, file), OTHER).directory(directory.resolve(OTHER)));
        reader = client(new Grant("reader", List.of("ada"), List.of(), false, false, false));
        writer = client(new Grant("writer", List.of("handbook"), List.of("ada"), false, false, false));
    }

    @AfterAll
    static void stop() {
        server.close();
        larch.close();
    }

    private static Client client(Grant grant) throws IOException {
        return new Client(server.uri(), file.create(grant), "");
    }

    private static String withNode(String sample) {
        return sample.replace("NODE", larch.space("ada").tree(Tree.TOPIC).root().id());
    }

    private static Client.Answer call(Client client, Route route) {
        String sample = withNode(ROUTE_SAMPLES.getOrDefault(route.path(), ""));
        return route.method().equals("GET")
                ? client.send("GET", route.path() + sample, new byte[0])
                : client.send("POST", route.path(), sample.replace('\'', '"').getBytes(UTF_8));
    }

    private static Client.Answer call(Client client, String tool) {
        return client.mcp(
                Rpc.call(1, tool, withNode(TOOL_SAMPLES.getOrDefault(tool, "{}"))), McpEndpoint.VERSION, "2025-11-25");
    }

    private static List<String> tools(Client client) {
        return client.mcp(Rpc.request(1, "tools/list", "{}"), McpEndpoint.VERSION, "2025-11-25")
                .ok()
                .at("/result/tools")
                .valueStream()
                .map(tool -> tool.path("name").asText())
                .toList();
    }

    @Test
    void everyRouteRefusesAnotherSpaceAlikeWhetherOrNotItExists() {
        assertThat(Routes.ALL).allSatisfy(route -> {
            Client.Answer existing = call(writer.in(OTHER), route);

            assertThat(existing.status()).isEqualTo(route.takesASpace() ? 403 : 400);
            assertThat(existing.body())
                    .isEqualTo(call(writer.in("nobody"), route).body());
        });
    }

    @Test
    void aReaderReadsItsOwnSpaceOnEveryRouteThatReadsAndWritesOnNone() {
        assertThat(Routes.ALL).allSatisfy(route -> {
            Client.Answer answer = call(reader, route);
            boolean allowed = route.access() == Access.READ && !route.path().equals("/api/metrics");

            assertThat(answer.status()).as(answer.body()).isEqualTo(allowed ? 200 : 403);
            assertThat(answer.body()).doesNotContain(OTHER, "handbook");
        });
    }

    @Test
    void aWriterWritesOnlyWhereItMay() {
        assertThat(Routes.ALL)
                .filteredOn(route -> route.access() == Access.WRITE)
                .allSatisfy(route -> {
                    assertThat(call(writer.in("handbook"), route).status()).isEqualTo(403);
                    assertThat(call(writer.in("ada"), route).status()).isNotIn(401, 403);
                });
    }

    @Test
    void everyToolRefusesAnotherSpaceAlikeWhetherOrNotItExists() {
        assertThat(GrantedTools.names())
                .allSatisfy(tool -> assertThat(call(writer.in(OTHER), tool).detail(403))
                        .isEqualTo(call(writer.in("nobody"), tool).detail(403)));
    }

    @Test
    void aReaderIsOfferedTheToolsThatReadAndIsRefusedTheOthers() {
        List<String> offered = tools(reader);

        assertThat(offered).containsExactly("recall", "expand", "profile");
        assertThat(tools(writer)).isEqualTo(GrantedTools.names());
        assertThat(tools(writer.in("handbook"))).isEqualTo(offered);
        assertThat(GrantedTools.names()).allSatisfy(tool -> {
            JsonNode result = call(reader, tool).ok().path("result");

            assertThat(result.path("isError").asBoolean(true)).as("%s", result).isEqualTo(!offered.contains(tool));
            assertThat(result.toString().contains("may not write")).isEqualTo(!offered.contains(tool));
            assertThat(result.toString()).doesNotContain(OTHER, "handbook");
        });
    }

    @Test
    void everyRouteThatTakesFurtherSpacesNeedsEachOfThem() {
        assertThat(Routes.ALL)
                .filteredOn(route -> route.fields().contains("also"))
                .isNotEmpty()
                .allSatisfy(route -> {
                    Function<String, Client.Answer> also = names -> writer.post(
                            route.path().substring("/api/".length()),
                            "{'query': 'live', 'budget': 500, 'also': [" + names + "]}");

                    assertThat(also.apply("'handbook'").ok().toString())
                            .contains("I live in ada.", "I live in handbook.");
                    assertThat(also.apply("'handbook', '" + OTHER + "'").detail(403))
                            .isEqualTo(also.apply("'nobody'").detail(403));
                });
    }

    @Test
    void anMcpClientRecallsFromTheSpacesInItsAddressAndAModelCanNameNoOther() {
        Client operator = new Client(server.uri(), TestServer.TOKEN, "ada");
        BiFunction<String, String, String> withHandbook = (tool, arguments) -> operator.send(
                        "POST",
                        "/mcp?also=handbook",
                        Rpc.call(1, tool, withNode(arguments))
                                .replace('\'', '"')
                                .getBytes(UTF_8),
                        McpEndpoint.VERSION,
                        "2025-11-25")
                .body();

        assertThat(withHandbook.apply("recall", "{'query': 'live'}"))
                .contains("I live in ada.", "\"space\":\"handbook\"");
        assertThat(withHandbook.apply("expand", "{'id': 'NODE', 'space': 'handbook'}"))
                .contains("I live in handbook.");
        assertThat(GrantedTools.names()).allSatisfy(tool -> {
            for (String named : List.of("'space': '" + OTHER + "', ", "'also': ['" + OTHER + "'], ")) {
                String arguments =
                        TOOL_SAMPLES.getOrDefault(tool, "{'id': 'home'}").replaceFirst("\\{", "{" + named);
                assertThat(withHandbook.apply(tool, arguments))
                        .contains("\"isError\":true")
                        .doesNotContain(OTHER);
            }
        });
        assertThat(writer.send("POST", "/mcp?also=" + OTHER, new byte[0]).status())
                .isEqualTo(403);
    }

    @Test
    void aForgetByFilterNeedsTheRightToWriteAndSeesOneSpace() {
        String everything = "{'filter': {'from': '2000-01-01T00:00:00Z'}, 'dryRun': true}";
        Function<Client, String> overMcp =
                client -> client.mcp(Rpc.call(1, "forget", everything), McpEndpoint.VERSION, "2025-11-25")
                        .body();

        assertThat(List.of(writer.post("forget", everything).body(), overMcp.apply(writer)))
                .allSatisfy(
                        answer -> assertThat(answer).contains("I live in ada.").doesNotContain(OTHER, "handbook"));
        for (Client refused : List.of(reader, writer.in("handbook"))) {
            assertThat(refused.post("forget", everything).status()).isEqualTo(403);
            assertThat(overMcp.apply(refused)).contains("may not write").doesNotContain("I live");
        }
    }

    @Test
    void aTokenListsOnlyItsOwnSpaces() throws IOException {
        Client auditor = client(new Grant("auditor", List.of(), List.of(), true, false, false));

        assertThat(writer.get("spaces").ok().path("spaces"))
                .map(JsonNode::asText)
                .containsExactly("ada", "handbook");
        assertThat(reader.get("spaces?limit=1").ok().has("next")).isFalse();
        assertThat(auditor.get("spaces").ok().path("spaces")).hasSize(3);
        assertThat(auditor.in("ada").post("forgetAll", "").status()).isEqualTo(403);
    }

    @Test
    void aTokenForTheMetricsReadsNothingElseAndLearnsNoName() throws IOException {
        Client scraper = client(new Grant("scraper", List.of(), List.of(), false, false, true));

        assertThat(reader.send("GET", "/metrics", new byte[0]).status()).isEqualTo(403);
        assertThat(scraper.send("GET", "/metrics", new byte[0]).body())
                .contains("larch_operations_total")
                .doesNotContain(OTHER, "handbook", "reader");
        assertThat(scraper.get("stats").detail(403)).doesNotContain(OTHER);
        assertThat(scraper.get("spaces").ok().path("spaces")).isEmpty();
    }

    @Test
    void aRevokedTokenFailsAtItsNextRequest() throws IOException {
        Client leaver = client(new Grant("leaver", List.of("ada"), List.of(), false, false, false));
        leaver.get("stats").ok();

        file.revoke("leaver");

        assertThat(leaver.get("stats").status()).isEqualTo(401);
        assertThat(leaver.mcp(Rpc.PING).status()).isEqualTo(401);
        reader.get("stats").ok();
    }

    @Test
    void aDamagedFileOfTokensLetsInNoneOfThemUntilItIsMended() throws IOException {
        String whole = Files.readString(file.path());
        try {
            Files.writeString(file.path(), whole + "{\"name\": ");

            assertThat(reader.get("stats").detail(503)).contains("tokens");
            assertThat(reader.send("GET", "/health/ready", new byte[0]).status())
                    .isEqualTo(503);
            new Client(server.uri(), TestServer.TOKEN, "").get("stats").ok();
        } finally {
            Files.writeString(file.path(), whole);
        }
        reader.get("stats").ok();
    }
}
