package dev.larch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SeveralSpacesTest {
    private final Larch larch = Larch.builder().embedder(new Words()).inMemory();
    private final MemorySpace ada = larch.space("ada");

    @BeforeEach
    void fill() {
        remember("ada", "1", "My parental leave starts in May.");
        remember("ada", "2", "Quentin sells honey.");
        remember("handbook", "1", "Parental leave lasts sixteen weeks.");
        IntStream.range(0, 40)
                .forEach(i -> remember("team", "t" + i, "Ticket " + i + " about server" + i + " was closed."));
        remember("team", "odd", "The build lasts ages.");
        remember("bob", "1", "My parental leave lasts forever.");
    }

    @AfterEach
    void close() {
        larch.close();
    }

    private void remember(String space, String id, String text) {
        larch.space(space).remember(Memory.builder().id(id).text(text).build());
    }

    private static Query.Builder leave() {
        return Query.builder("How many weeks parental leave lasts").also("team", "handbook", "ada", "absent");
    }

    @ParameterizedTest
    @EnumSource
    void oneRankingNamesEachHitsSpaceAndNoOtherSpaceIsRead(Query.Mode mode) {
        List<Hit> hits = ada.recall(leave().mode(mode).k(3).build()).hits();

        assertThat(hits.subList(0, 2))
                .extracting(Hit::space, Hit::id)
                .containsExactly(tuple("handbook", "1"), tuple("ada", "1"));
        assertThat(hits)
                .hasSize(3)
                .noneMatch(hit -> hit.space().equals("bob"))
                .allSatisfy(hit -> assertThat(hit.signals().values().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum())
                        .isCloseTo(hit.score(), within(1e-6)));
        assertThat(larch.spaces()).doesNotContain("absent");
        assertThat(ada.recall("parental leave").hits()).extracting(Hit::space).containsOnly("ada");
    }

    @Test
    void oneBudgetHoldsAllAndTheContextSaysWhatIsFromElsewhere() {
        Recall recall = ada.recall(leave().budget(45).build());

        assertThat(recall.tokens()).isLessThanOrEqualTo(45);
        assertThat(recall.context().lines().toList().subList(0, 2))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("(from handbook) ").endsWith("sixteen weeks."),
                        line -> assertThat(line).doesNotContain("(from").endsWith("in May."));
    }

    @Test
    void whatOneSpaceKnowsIsKnown() {
        Recall recall = larch.space("team")
                .recall(Query.builder("Does Quentin or Zoltan sell honey?")
                        .also("ada", "absent")
                        .build());

        assertThat(recall.unknownNames()).containsExactly("Zoltan");
        assertThat(larch.space("absent").recall(leave().build()).nothingRelevant())
                .isFalse();
    }

    @Test
    void aMemoryThatAWorkingMemoryShowsHidesNoNamesakeElsewhere() {
        ada.remember(Memory.builder().id("1").text("Pinned.").pinned(true).build());

        assertThat(ada.workingMemory("", leave().budget(400).build())
                        .recalled()
                        .get(0)
                        .space())
                .isEqualTo("handbook");
    }
}
