package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Harness;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.OddText;
import dev.larch.Query;
import dev.larch.Tree;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Takes odd texts through all that reads a text, and compares their cost with that of ordinary words. At this length
 * a quadratic reader costs many times the bound.
 */
class OddTextCheck {
    private static final int LENGTH = 60_000;
    private static final int MOST_TIMES_THE_ORDINARY = 4;

    private static Cost ordinary;

    @BeforeContainer
    static void measureOrdinaryWords() {
        String text = Chat.turns(0, 2_000).stream().map(Memory::text).collect(Collectors.joining(" "));
        for (int warmUp = 0; warmUp < 4; warmUp++) {
            ordinary = Cost.of(() -> use(text.substring(0, LENGTH)));
        }
    }

    @Example
    void aRunOfOneCharacterOrWordIsCheapOrGrowsInLineWithItsLength() {
        assertThat(OddText.simplest().filter(text -> text.end().isEmpty()))
                .filteredOn(text -> !isCheap(text))
                .isEmpty();
    }

    @Property(seed = "1", tries = 30, shrinking = ShrinkingMode.OFF)
    boolean soIsAnyOther(@ForAll("texts") OddText text) {
        return isCheap(text);
    }

    @Provide
    Arbitrary<OddText> texts() {
        return OddText.with(List.of());
    }

    private static boolean isCheap(OddText odd) {
        Cost cost = Cost.of(() -> use("Oak " + odd.ofLength(LENGTH)));
        if (isWithin(cost, MOST_TIMES_THE_ORDINARY, ordinary)) {
            return true;
        }
        // A script without spaces has many more terms for its length, so there it is the growth that counts.
        Cost quarter = Cost.of(() -> use("Oak " + odd.ofLength(LENGTH / 4)));
        System.out.printf("%s: %s, a quarter of it %s, ordinary words %s%n", odd, cost, quarter, ordinary);
        return isWithin(cost, 8, quarter);
    }

    private static boolean isWithin(Cost cost, int times, Cost other) {
        return cost.nanos() < times * other.nanos() && cost.bytes() < times * other.bytes();
    }

    /** A memory with a vector of its own is not split, so the readers meet the text in one piece too. */
    private static void use(String text) {
        ScriptedEmbedder embedder = new ScriptedEmbedder();
        float[] vector = embedder.vector("oak");
        try (Larch larch =
                Larch.builder().embedder(embedder).executor(never -> {}).inMemory()) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(List.of(
                    Harness.memory("split", text).build(),
                    Harness.memory("whole", text).vector(vector).build(),
                    Harness.memory("changed", text + " elm").vector(vector).build()));
            ada.awaitSummaries();
            assertThat(ada.tree(Tree.TIME).root().size()).isPositive();
            assertThat(ada.recall(Query.builder(text).build()).hits()).isNotEmpty();
            assertThat(ada.workingMemory("", Query.builder("oak").budget(400).build()))
                    .isNotNull();
            assertThat(ada.note("whole").memory().text()).isEqualTo(text);
            assertThat(ada.conflicts()).hasSizeLessThanOrEqualTo(3);
            assertThat(ada.profile().entries()).allMatch(entry -> entry.text().length() < LENGTH);
        }
    }
}
