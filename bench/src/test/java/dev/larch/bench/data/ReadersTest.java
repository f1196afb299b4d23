package dev.larch.bench.data;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadersTest {
    private static final String QUESTION = "{\"query\": \"Where?\", \"evidence\": [\"a\"]}";

    @TempDir
    Path folder;

    @Test
    void locomoKeepsCaptionsAndMendsIrregularEvidence() throws IOException {
        Corpus corpus = Locomo.read(file("l.json", Samples.LOCOMO)).corpora().get(0);

        assertThat(corpus.items()).extracting(Item::id).containsExactly("D2:1", "D2:2", "D2:3", "D10:1", "D10:2");
        assertThat(corpus.items().get(3).text()).endsWith("quay. a photo of a red kayak");
        assertThat(corpus.items().get(3).time()).isEqualTo("2023-06-02T00:05:00Z");
        assertThat(corpus.questions())
                .extracting(Question::evidence)
                .containsExactly(List.of("D2:3"), List.of("D2:3", "D10:1"), List.of("D10:2"));
    }

    @Test
    void longMemEvalPoolsAnOracleFileAndLeavesAbstentionsUnanswerable() throws IOException {
        Dataset pooled = LongMemEval.read(file("o.json", Samples.LONG_MEM_EVAL));

        assertThat(pooled.corpora()).hasSize(1);
        assertThat(pooled.corpora().get(0).items()).extracting(Item::id).containsExactly("s2:0", "s1:0", "s1:1");
        assertThat(pooled.corpora().get(0).questions())
                .extracting(Question::evidence)
                .containsExactly(List.of("s1:0"), List.of());
    }

    @Test
    void longMemEvalKeepsInstancesApartWhenTheyHaveTheirOwnDistractors() throws IOException {
        String full = Samples.LONG_MEM_EVAL.replace("\"answer_session_ids\": [\"s2\"]", "\"answer_session_ids\": []");

        assertThat(LongMemEval.read(file("s.json", full)).corpora()).hasSize(2);
    }

    @Test
    void memFailAsksWithoutOptionsAndNeedsAWholeChain() throws IOException {
        Dataset chains = MemFail.read(file("c.csv", Samples.LONG_HOP), 1).get(0);

        assertThat(chains.measure()).isEqualTo("all@10");
        assertThat(chains.corpora().get(0).questions().get(0))
                .extracting(Question::query, Question::evidence)
                .containsExactly("What follows a frost?", List.of("row1.0", "row1.1"));
    }

    @Test
    void aMisleadingPersonaQuestionSaysWhetherItsNameIsInTheSpace() throws IOException {
        List<Dataset> personas = MemFail.read(file("p.csv", Samples.PERSONA), 1);

        assertThat(personas.get(0).corpora().get(0).questions())
                .extracting(Question::category)
                .containsExactly("name is stored", "answerable");
        assertThat(personas.get(1).corpora().get(0).questions())
                .extracting(Question::category)
                .containsExactly("name is absent");
    }

    @Test
    void factUpdatesDropsTheNoteAndKeepsTheOrderOfFacts() throws IOException {
        Corpus corpus = FactUpdates.read(file("f.json", Samples.FACT_UPDATES))
                .get(0)
                .corpora()
                .get(0);

        assertThat(corpus.items().get(1).time()).isAfter(corpus.items().get(0).time());
        assertThat(corpus.questions().get(0))
                .extracting(Question::query, Question::evidence)
                .containsExactly("Which port does the ferry sail from?", List.of("fact1"));
    }

    @Test
    void aFileCutShortOrOfAnotherFormatIsNamedInTheMessage() throws IOException {
        Map<String, Consumer<Path>> readers = Map.of(
                Samples.LOCOMO, Locomo::read,
                Samples.LONG_MEM_EVAL, LongMemEval::read,
                Samples.FACT_UPDATES, FactUpdates::read,
                Samples.LONG_HOP, path -> MemFail.read(path, 1));
        for (var reader : readers.entrySet()) {
            Path cut = file("cut", reader.getKey().substring(0, reader.getKey().length() - 30));
            assertThatThrownBy(() -> reader.getValue().accept(cut))
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll(cut.toString(), "cut short");
            for (String other : readers.keySet()) {
                if (!other.equals(reader.getKey())) {
                    Path wrong = file("wrong", other);
                    assertThatThrownBy(() -> reader.getValue().accept(wrong))
                            .isInstanceOf(DataException.class)
                            .hasMessageContainingAll(wrong.toString(), "Expected");
                }
            }
        }
    }

    @Test
    void ownFilesReadTheSameHoweverTheyWereSaved() throws IOException {
        String line = "{\"id\": \"a\", \"text\": \"Évora\", \"time\": \"2024-03-08T14:00:00+01:00\", \"session\": 1}";
        Path questions = file("q.jsonl", QUESTION);
        for (byte[] saved : List.of(("\uFEFF" + line + "\r\n\r\n").getBytes(UTF_8), line.getBytes(UTF_16))) {
            Path memories = Files.write(folder.resolve("m.jsonl"), saved);

            assertThat(JsonLines.read(memories, questions).corpora().get(0).items())
                    .containsExactly(new Item("a", "Évora", null, "1", Instant.parse("2024-03-08T13:00:00Z")));
        }
    }

    @Test
    void ownTimesReadTheSameHoweverTheyAreSpelled() throws IOException {
        Path questions = file("q.jsonl", QUESTION);
        for (String time : List.of(
                "\"2024-03-08 13:00\"",
                "\"2024-03-08 14:00:00+01:00\"",
                "\"2024-03-08T14:00:00+0100\"",
                "1709902800",
                "1709902800.0",
                "1709902800000")) {
            Path memories = file("m.jsonl", "{\"id\": \"a\", \"text\": \"Hello\", \"time\": " + time + "}");

            assertThat(JsonLines.read(memories, questions)
                            .corpora()
                            .get(0)
                            .items()
                            .get(0)
                            .time())
                    .as(time)
                    .isEqualTo("2024-03-08T13:00:00Z");
        }
    }

    @Test
    void evidenceMustNameExactlyOneMemory() throws IOException {
        Path questions = file("q.jsonl", QUESTION);
        Path other = file("other.jsonl", "{\"id\": \"b\", \"text\": \"x\"}");
        Path twice = file("twice.jsonl", "{\"id\": \"a\", \"text\": \"x\"}\n{\"id\": \"a\", \"text\": \"y\"}");

        assertThatThrownBy(() -> JsonLines.read(other, questions)).hasMessageContainingAll("line 1", "not an id");
        assertThatThrownBy(() -> JsonLines.read(twice, questions)).hasMessageContainingAll("line 2", "ambiguous");
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void ownRecordsMaySpanLinesOrStandInAList() throws IOException {
        Path questions = file("q.jsonl", QUESTION);
        String a = "{\n \"id\": \"a\",\n \"text\": \"One\"\n}";
        String b = "{\"id\": \"b\", \"text\": \"Two\"}";
        for (String saved : List.of(a + "\n" + b, "[" + a + ",\n" + b + "]")) {
            assertThat(JsonLines.read(file("m.jsonl", saved), questions)
                            .corpora()
                            .get(0)
                            .items())
                    .containsExactly(Item.fact("a", "One"), Item.fact("b", "Two"));
        }
        Path cut = file("cut.jsonl", b + "\n{\"id\": \"a\",\n");
        assertThatThrownBy(() -> JsonLines.read(cut, questions)).hasMessageContainingAll("line 2", "cut short");
    }

    @Test
    void aBudgetMayBeWrittenAsADataFrameWritesIt() throws IOException {
        Path memories = file("m.jsonl", "{\"id\": \"a\", \"text\": \"One\"}");
        Path questions = file("q.jsonl", "{\"query\": \"Which?\", \"evidence\": [\"a\"], \"budget\": 200.0}");

        assertThat(JsonLines.read(memories, questions)
                        .corpora()
                        .get(0)
                        .questions()
                        .get(0)
                        .budget())
                .isEqualTo(200);
    }

    @Test
    void aFolderIsReadWithoutTheTwinsThatMacOsAdds() throws IOException {
        Path texts = Files.createDirectory(folder.resolve("texts"));
        Files.writeString(texts.resolve("A.TXT"), "One\n");
        Files.writeString(texts.resolve("._a.txt"), "Mac OS X");

        assertThat(Utterances.readUpTo(texts, 5)).containsExactly("One");
    }

    @Test
    void aSpaceOfASetThatLacksItsMemoriesIsNotLeftOutInSilence() throws IOException {
        Path set = folder.resolve("set");
        for (String space : List.of("one", "two")) {
            Files.writeString(Files.createDirectories(set.resolve(space)).resolve("questions.jsonl"), QUESTION);
        }
        Files.writeString(set.resolve("one/memories.jsonl"), "{\"id\": \"a\", \"text\": \"One\"}");

        assertThatThrownBy(() -> JsonLines.set(set)).hasMessageContainingAll("two", "memories.jsonl does not exist");
    }
}
