package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhraseTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private final MemorySpace space = harness.space();

    private static Filter phrase(String words) {
        return Filter.all().phrase(words);
    }

    @Test
    void aVeryLongTextIsSearchedLikeAShortOneAlsoOnceReopened(@TempDir Path store) {
        try (Larch larch = harness.builder().open(store)) {
            larch.space("ada").remember("bees keep warm ".repeat(2_000) + "until warm bees swarm");
        }
        try (Larch larch = harness.builder().open(store)) {
            MemorySpace ada = larch.space("ada");

            assertThat(ada.count(phrase("until warm bees"))).isOne();
            assertThat(ada.count(phrase("warm keep"))).isZero();
            assertThat(ada.continuations("warm bees", Filter.all())).isEqualTo(Map.of("keep", 1_999, "swarm", 1));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            To be, or NOT to be.   | be or not   | 1
            To be, or not to be.   | not or      | 0
            I keep two bees.       | keep bees   | 0
            I keep bees.           | bee         | 0
            Ada’s shed             | ada         | 1
            Ada’s shed             | Ada's shed  | 1
            I can't swim.          | I can       | 0
            C'est l'amour.         | amour       | 1
            I write C#.            | write C     | 0
            I write C#.            | write c#    | 1
            It weighs 3.5 kg.      | 5 kg        | 0
            It costs €500.         | €500        | 1
            It costs €500.         | $500        | 0
            Cafe\u0301 Müller      | CAFÉ MÜLLER | 1
            Feliz año              | feliz ano   | 0
            Die Haupt\u00adstraße  | HAUPTSTRASSE | 1
            İstanbul'da            | istanbul    | 1
            我对花生过敏。           | 花生         | 1
            我对花生过敏。           | 生花         | 0
            서울에서 살아요          | 서울         | 1
            ฉันแพ้ถั่วลิสง           | ถั่ว          | 1
            मुझे किताबें पसंद हैं      | किताब        | 0
            Good 👍 work           | 👍          | 1
            """)
    void aPhraseIsWholeWordsInTheirOrder(String text, String words, int count) {
        space.remember(text);

        assertThat(space.count(phrase(words))).isEqualTo(count);
    }

    @Test
    void theIndexAgreesWithAScanThroughEditsAndForgets() {
        Random random = new Random(7);
        for (int step = 0; step < 400; step++) {
            String id = "m" + random.nextInt(60);
            if (random.nextInt(5) == 0 && space.get(id).isPresent()) {
                space.forget(id);
            } else {
                space.remember(memory(id, words(random, 12))
                        .time(day(random.nextInt(9)))
                        .searchable(step % 7 > 0)
                        .build());
            }
            String asked = words(random, 5);
            List<String> scanned =
                    ids(space.list(Filter.all()).filter(memory -> memory.text().contains(asked)));

            assertThat(ids(space.list(phrase(asked)))).isEqualTo(scanned);
            assertThat(ids(space.list(phrase(asked), "", 100).memories().stream()))
                    .isEqualTo(scanned);
            assertThat(ids(space.latest(phrase(asked), 100).stream())).isEqualTo(scanned);
            assertThat(space.count(phrase(asked))).isEqualTo(scanned.size());
        }
    }

    private static String words(Random random, int most) {
        return random.ints(1 + random.nextInt(most), 0, 3)
                .mapToObj(List.of("oak", "elm", "yew")::get)
                .collect(Collectors.joining(" "));
    }

    @Test
    void aPhraseIsFoundAcrossTheLeavesOfALongMemory() {
        String text = Harness.dialogue(100).stream().map(Memory::text).collect(Collectors.joining(" "));
        space.remember(memory("long", text).build());

        assertThat(space.stats().leaves()).isGreaterThan(1);
        assertThat(ids(space.list(phrase(text)))).containsExactly("long");
    }

    @Test
    void onlyMemoriesWithThePhraseAreReadOrRecalled() {
        space.rememberAll(Harness.dialogue(600));
        Filter filter = phrase("in detail77").phrase("item77 was");

        assertThat(space.count(filter.matching(memory -> {
                    assertThat(memory.id()).isEqualTo("t77");
                    return true;
                })))
                .isEqualTo(1);
        assertThat(space.count(filter.speaker("Ada"))).isZero();
        assertThat(ids(space.recall(Query.builder("sourdough").filter(filter).build())))
                .containsExactly("t77");
    }

    @Test
    void continuationsCountWhatFollowsInCurrentMemories() {
        space.remember(memory("a", "I keep goats.").build());
        space.remember(
                memory("a", "I keep hens, and I keep Bees.").speaker("Ada").build());
        space.remember(
                memory("b", "I keep hens. That is what I keep").speaker("Bo").build());

        assertThat(space.continuations("i keep", Filter.all())).containsExactly(entry("hens", 2), entry("bees", 1));
        assertThat(space.continuations("i keep", Filter.all().speaker("Bo"))).containsExactly(entry("hens", 1));
        assertThat(space.continuations("i lose", Filter.all())).isEmpty();
    }

    @Test
    void aForgetByPhraseReachesEarlierVersionsAndNothingElse() {
        space.remember(memory("edited", "The gate code is 4711.").build());
        space.remember(memory("edited", "There is a gate.").build());
        space.remember(memory("kept", "The code of the gate is long.").build());

        assertThat(space.forget(phrase("gate code"))).containsExactly("edited");
        assertThat(ids(space.export())).containsExactly("kept");
    }

    @Test
    void theIndexOutlastsACloseAndKeepsNoForgottenWord(@TempDir Path store) throws IOException {
        try (Larch larch = harness.builder().open(store)) {
            larch.space("ada").remember(memory("secret", "I keep Quokkas.").build());
            larch.space("ada").remember(memory("kept", "I keep bees.").build());
        }
        try (Larch larch = harness.builder().open(store)) {
            assertThat(larch.space("ada").continuations("keep", Filter.all())).containsOnlyKeys("bees", "quokkas");
            larch.space("ada").forget("secret");
        }
        try (Stream<Path> files = Files.walk(store)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1).contains("uokka"))
                        .as(file.toString())
                        .isFalse();
            }
        }
        try (Larch larch = harness.builder().open(store)) {
            larch.space("ada").remember("I keep hens.");
            assertThat(larch.space("ada").continuations("keep", Filter.all())).containsOnlyKeys("bees", "hens");
        }
    }

    /** Normalizing these marks, or changing the case of these letters as one string, takes many minutes. */
    @Test
    void aPileOfMarksOrOfLettersThatGrowIsIndexed() {
        space.remember(memory("a", "a" + "\u0301\u0316".repeat(300_000) + "ßΣ".repeat(300_000) + " oak")
                .searchable(false)
                .build());

        assertThat(space.count(phrase("oak"))).isEqualTo(1);
    }

    @Test
    void aPhraseWithoutAWordIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> phrase(" ?! ")).withMessageContaining("no word");
    }
}
