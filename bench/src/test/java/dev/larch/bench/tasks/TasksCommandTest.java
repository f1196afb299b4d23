package dev.larch.bench.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.testing.WordEmbedder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TasksCommandTest {
    private final StringWriter out = new StringWriter();

    @TempDir
    Path folder;

    private int run(String task, String content) throws IOException {
        Path file = Files.writeString(folder.resolve("rows.jsonl"), content);
        return TasksCommand.run(WordEmbedder::new, new PrintWriter(out), task, file.toString());
    }

    private static String row(String task, String context, String asked, String reference) {
        return """
                {"task": "%s", "prompt": "Context:\\n%s\\n\\nInstruction:\\nMind the word \\"%s\\".", "reference": "%s"}
                """.formatted(task, context, asked, reference);
    }

    @Test
    void eachOfMinervasTasksIsAnsweredByTheEngine() throws IOException {
        int status = run(
                "minerva",
                row("string_search_word", "larches, the, fir", "larch", "no")
                        + row("string_search_word", "larches, the, fir", "the", "yes")
                        + row("string_search_sequence", "oak, ash, elm, yew", "ash, elm", "yes")
                        + row("string_search_sequence", "oak, ash, elm, yew", "elm, ash", "no")
                        + row("key_value_search", "oak: ash, ash: elm", "ash", "elm")
                        + row("key_value_search", "oak: ash, elm:", "elm", "")
                        + row("batch_key_value_search", "oak: ash, fir: elm", "fir, oak", "elm, ash")
                        + row("group_membership", "List 1: oak, ash\\nList 2: elm, list", "list", "List 2")
                        + row("count", "oak, oaks, oak, elm", "oak", "2"));

        assertThat(status).isZero();
        assertThat(out.toString().lines().filter(line -> line.endsWith("100.0%")))
                .hasSize(6);
        assertThat(out.toString()).startsWith("Minerva-derived");
    }

    @Test
    void aWrongAnswerFailsTheRunAndAnUnknownTaskIsRefused() throws IOException {
        assertThat(run("minerva", row("count", "oak", "oak", "1") + row("count", "oak", "oak", "2")))
                .isEqualTo(1);
        assertThat(out.toString()).contains("50.0%");
        assertThat(run("minerva", row("snapshot", "oak", "oak", "oak"))).isEqualTo(2);
    }

    @Test
    void hohCountsTheQuestionsWhoseOutdatedEvidenceComesFirst() throws IOException {
        int status = run("hoh", """
                [{"question": "Who coaches the rowing club?", "document": {"id": "1", "title": "Rowing club"},
                  "evidence": "Mira coaches it.", "last_modified_time": "2024-08-01T00:00:00",
                  "outdated_infos": [{"evidence": "Training lay for many long years with Tom.", "last_modified_time": "2024-06-01"}]},
                 {"question": "How many bridges cross the river?", "document": {"id": "2", "title": "Elmstead"},
                  "evidence": "There are now four.", "last_modified_time": 1722470400000,
                  "outdated_infos": [{"evidence": "Three bridges cross the river.", "last_modified_time": "2024-06-01"}]}]
                """);

        assertThat(status).isZero();
        assertThat(out.toString()).contains("2 questions").containsPattern("flat +50.0% +50.0% +0.0%");
        assertThat(run("hoh", "{\"question\": \"Who?\"}")).isEqualTo(2);
    }
}
