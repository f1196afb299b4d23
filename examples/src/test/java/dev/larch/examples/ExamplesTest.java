package dev.larch.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.testing.Reply;
import dev.larch.testing.ScriptedServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each example's main method with the default embedder. */
class ExamplesTest {
    private static final String FACT = "My daughter Imogen is allergic to penicillin.";
    private static final List<String> SUBJECTS = List.of(
            "sourdough",
            "the commute",
            "a birthday present",
            "my back pain",
            "the tax return",
            "antihistamines",
            "a school trip");

    @TempDir
    Path store;

    private static String run(Consumer<String[]> main, String input, String... args) {
        InputStream in = System.in;
        PrintStream out = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try {
            System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
            System.setOut(new PrintStream(printed, true, UTF_8));
            main.accept(args);
        } finally {
            System.setIn(in);
            System.setOut(out);
        }
        return printed.toString(UTF_8);
    }

    @Test
    void theQuickStartFindsTheCityAndCanBeRunAgain() {
        run(QuickStart::main, "", store.toString());

        assertThat(run(QuickStart::main, "", store.toString()).lines())
                .hasSize(3)
                .first()
                .asString()
                .contains("Lisbon");
    }

    @Test
    void theTreeFindsTheAnswerThatFlatSearchMisses() {
        String[] flatAndTree = run(FlatAgainstTree::main, "").split("TREE", -1);

        assertThat(flatAndTree[0]).contains("puppy").doesNotContain("Turnip");
        assertThat(flatAndTree[1]).contains("Turnip");
    }

    @Test
    void customPartsEmbedAndSummarize() {
        assertThat(run(CustomParts::main, "").lines())
                .containsExactly("Ordered a new honey extractor.", "40 log entries.");
    }

    @Test
    @Tag("slow")
    void theLangChain4jAgentRecallsAnOldFactAfterARestart() {
        assertRecallsAfterARestart(LangChain4jAgent::main);
    }

    @Test
    @Tag("slow")
    void theSpringBootAgentRecallsAnOldFactAfterARestart() {
        assertRecallsAfterARestart(SpringBootAgent::main);
    }

    @Test
    void theModelSideMethodsRunThoughTheModelSaysOneThingOnly() {
        try (ScriptedServer server = new ScriptedServer()) {
            server.otherwise(Reply.status(200, """
                    {"choices": [{"message": {"content": "Ines breeds canaries."},
                      "logprobs": {"content": [{"token": "Ines", "logprob": -2}]}}]}"""));

            assertThat(run(ModelSide::main, "", server.url().toString(), "scripted"))
                    .contains(
                            "Round 2: Ines breeds canaries.",
                            "unsupported: Ines breeds",
                            "recall: ",
                            "Quoted: the spare key is");
        }
    }

    /** A question and its reply are two turns. */
    private void assertRecallsAfterARestart(Consumer<String[]> agent) {
        try (ScriptedServer server = new ScriptedServer()) {
            server.otherwise(Reply.text(
                    "That is worth planning properly. Start with the smallest step, and tell me how it went."));
            String[] args = {server.url().toString(), "scripted", store.toString()};
            String chatter = IntStream.range(0, 100)
                    .mapToObj(turn -> "What should I do about " + SUBJECTS.get(turn % SUBJECTS.size()) + " in week "
                            + turn + "?\n")
                    .collect(Collectors.joining());
            run(agent, FACT + "\n" + chatter, args);

            assertThat(run(agent, "Which medicine must my child avoid?", args)).contains("worth planning");

            assertThat(server.requests()).hasSize(102);
            assertThat(server.lastRequest().texts("user")).as("the window").doesNotContain(FACT);
            assertThat(server.lastRequest().prompt()).containsPattern("<memories>[^<]*" + FACT);
        }
    }
}
