package dev.larch.cli.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.Cli;
import dev.larch.cli.CliTest;
import dev.larch.testing.Reply;
import dev.larch.testing.ScriptedServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelsTest extends CliTest {
    @Test
    void anEndpointsEmbedderTakesPrefixesTokensAndHeaders() {
        try (ScriptedServer server = new ScriptedServer()) {
            cli.environment.putAll(Map.of(
                    "LARCH_ENDPOINT", server.url().toString(),
                    "LARCH_ENDPOINT_HEADER", "Authorization: Basic a2V5",
                    "LARCH_EMBEDDING_MODEL", "e5"));
            cli.ok("add", "I keep bees. ".repeat(30), "--passage-prefix", "passage: ", "--embedding-tokens", "64");

            assertThat(server.requests().get(1).inputs())
                    .hasSizeGreaterThan(2)
                    .allMatch(text -> text.startsWith("passage: I keep"));
            assertThat(server.lastRequest().authorization()).isEqualTo("Basic a2V5");
            assertThat(cli.refused("recall", "bees")).contains("passage: ", "reembed");
        }
    }

    @Test
    void aStoreMovesToAnEndpointsEmbedderAndThenRefusesTheOldOne() {
        cli.ok("add", "I keep bees", "--id", "bees");
        try (ScriptedServer server = new ScriptedServer()) {
            cli.environment.putAll(Map.of(
                    "LARCH_ENDPOINT",
                    server.url().toString(),
                    "LARCH_EMBEDDING_MODEL",
                    "remote",
                    "LARCH_API_KEY",
                    "k"));
            assertThat(cli.refused("recall", "bees")).contains("words", "remote", "reembed");

            cli.ok("reembed");

            assertThat(cli.recall("bees")).containsExactly("bees");
            assertThat(server.lastRequest().authorization()).isEqualTo("Bearer k");
        }
        assertThat(new Cli(home).refused("add", "more")).contains("remote");
    }

    @Test
    void aChatModelWritesSummariesAndItsFailureLosesNothing() {
        String file =
                cli.file("a.txt", "My bees make honey from the lime trees in the park. ".repeat(60) + "\nI sell it.\n");
        try (ScriptedServer server = new ScriptedServer()) {
            cli.environment.putAll(Map.of("LARCH_ENDPOINT", server.url().toString(), "LARCH_CHAT_MODEL", "chat"));
            server.otherwise(Reply.status(401, "{}"));
            assertThat(cli.ok("import", file).err()).contains("warning", "401");
            assertThat(cli.ok("export").lines()).hasSize(2);

            server.otherwise(Reply.text("A beekeeper sells honey."));
            cli.ok("import", file);
        }
        assertThat(new Cli(home).ok("tree").out()).contains("A beekeeper sells honey.");
    }

    @Test
    void aStoreNamesItsModelAndARerankerAddsItsShare() {
        String tiny = "../integrations/onnx/src/test/resources/references/tiny/";
        cli.ok("add", "I keep bees", "--id", "bees", "--model", tiny + "bert");
        cli.ok("add", "We moved", "--model", tiny + "bert");

        assertThat(cli.ok(
                                "recall",
                                "bees",
                                "--json",
                                "--explain",
                                "--model",
                                tiny + "bert",
                                "--reranker",
                                tiny + "bert-reranker")
                        .out())
                .contains("\"reranker\"");
        assertThat(cli.refused("recall", "bees", "--model", tiny + "mpnet")).contains("tiny/bert", "reembed");
        assertThat(cli.refused("recall", "bees", "--model", "nonesuch")).contains("nonesuch", "multilingual");
    }

    @Test
    void anMcpClientGetsTheModelsOfTwoFolders() {
        String tiny = "../integrations/onnx/src/test/resources/references/tiny/";
        cli.environment.put("LARCH_MODEL", tiny + "bert");
        cli.environment.put("LARCH_NOW", "2025-06-01T00:00:00Z");
        cli.ok("import", cli.file("a.txt", "I keep bees\n\nWe moved\n"));
        String calls = """
                {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", \
                "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}}
                {"jsonrpc": "2.0", "id": 2, "method": "tools/call", \
                "params": {"name": "recall", "arguments": {"query": "bees"}}}
                """;
        String reranker = "--reranker=" + tiny + "bert-reranker";

        double served = cli.pipe(calls, "mcp", reranker)
                .records()
                .get(1)
                .requiredAt("/result/structuredContent/hits/0/score")
                .asDouble();

        assertThat(served)
                .isEqualTo(bestScore(cli.ok("recall", "bees", "--json", reranker)))
                .isNotEqualTo(bestScore(cli.ok("recall", "bees", "--json")));
    }

    private static double bestScore(Cli.Result recall) {
        return recall.json().requiredAt("/hits/0/score").asDouble();
    }

    @Test
    void aChatModelSplitsAQuery() {
        cli.ok("add", "I keep bees", "--id", "bees");
        cli.ok("add", "We moved to Lisbon", "--id", "move");
        cli.ok("add", "Tell me both things", "--id", "echo");
        try (ScriptedServer server = new ScriptedServer()) {
            server.otherwise(Reply.text("Who keeps bees?\nWho moved to Lisbon?"));
            String url = server.url().toString();

            assertThat(cli.recall(
                            "both things", "-k", "3", "--model-sub-queries", "--endpoint", url, "--chat-model", "m"))
                    .containsExactly("echo", "bees", "move");
            assertThat(server.requests()).hasSize(1);
        }
    }
}
