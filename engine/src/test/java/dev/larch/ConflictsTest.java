package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConflictsTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private MemorySpace jazz(Larch.Builder builder) {
        MemorySpace space = harness.space(builder);
        space.remember(memory("love", "I love jazz.").time(day(1)).build());
        space.remember(memory("hate", "I hate jazz.").time(day(2)).build());
        return space;
    }

    @Test
    void theNewerRanksFirstAndTheOlderIsMarkedWithWhatChanged() {
        Recall recall = jazz(harness.builder()).recall("Do I love jazz?");

        assertThat(ids(recall)).containsExactly("hate", "love");
        assertThat(recall.hits().get(0).signals()).containsKey(Signal.CONFLICT);
        Conflict conflict = recall.hits().get(1).outdated().orElseThrow();
        assertThat(List.of(conflict.was(), conflict.now(), conflict.newer().id()))
                .containsExactly("love", "hate", "hate");
        assertThat(recall.context()).endsWith("I love jazz. (possibly outdated)");
    }

    @Test
    void aNewEmployerRanksFirstWithoutAKeyAndTheOldOneHoldsAsOfItsTime() {
        MemorySpace space = harness.space();
        space.remember(memory("new", "I work at Globex.").time(day(10)).build());
        space.remember(memory("old", "I work at Acme.").time(day(1)).build());

        Recall then =
                space.recall(Query.builder("Where do I work?").asOf(day(5)).build());

        assertThat(ids(space.recall("Where do I work?"))).containsExactly("new", "old");
        assertThat(ids(space.recall("Do I work at Acme?"))).containsExactly("new", "old");
        assertThat(then.context()).isEqualTo("[2024-01-01] I work at Acme.");
    }

    @Test
    void theFlatModeIsMovedByNothing() {
        assertThat(ids(jazz(harness.builder())
                        .recall(Query.builder("Do I love jazz?")
                                .mode(Query.Mode.FLAT)
                                .build())))
                .containsExactly("love", "hate");
    }

    @Test
    void aFactThatIsSaidAgainIsNewAgain() {
        MemorySpace space = jazz(harness.builder());
        space.remember(memory("again", "I love jazz.").time(day(3)).build());

        assertThat(space.recall("Do I hate jazz?").hits())
                .extracting(Hit::text)
                .containsExactly("I love jazz.", "I hate jazz.");
    }

    @Test
    void twoSpeakersDoNotContradictEachOther() {
        MemorySpace space = harness.space();
        space.remember(memory("a", "I love jazz.").speaker("Ada").build());
        space.remember(memory("b", "I hate jazz.").speaker("Ben").build());

        assertThat(space.conflicts()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSettledConflictIsGone(boolean keepOther) {
        MemorySpace space = jazz(harness.builder());
        assertThat(space.conflicts()).hasSize(1);
        assertThat(space.note("love").conflicts()).hasSize(1);

        space.settle("hate", "love", keepOther);

        assertThat(space.conflicts()).isEmpty();
        assertThat(ids(space.recall("Do I love jazz?")))
                .isEqualTo(keepOther ? List.of("love", "hate") : List.of("hate"));
        space.unlink("hate", keepOther ? Link.COEXISTS : Link.REPLACES, "love");
        assertThat(space.conflicts()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJudgeDismissesConflictsAndRetiresNothing(boolean contradicts) {
        AtomicInteger calls = new AtomicInteger();
        MemorySpace space = jazz(harness.builder().judge(conflict -> calls.incrementAndGet() > 0 && contradicts));

        space.awaitSummaries();

        assertThat(calls).hasValue(1);
        assertThat(space.conflicts()).hasSize(contradicts ? 1 : 0);
        assertThat(space.list(Filter.all())).hasSize(2);
    }

    @Test
    void aRepeatFillsOnePlaceAndStaysStored() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(20));
        space.remember(memory("first", "I keep bees").build());
        space.remember(memory("second", "I keep bees").build());

        Recall recall = space.recall(Query.builder("keep bees").k(3).build());

        Hit best = recall.hits().get(0);
        assertThat(Stream.concat(Stream.of(best.id()), best.repeats().stream()))
                .containsExactlyInAnyOrder("first", "second");
        assertThat(best.signals().get(Signal.REPEATS)).isPositive();
        assertThat(recall.hits())
                .hasSize(3)
                .filteredOn(hit -> hit.text().contains("bees"))
                .hasSize(1);
        assertThat(space.get("first")).isPresent();
    }

    @Test
    void aRerankerDoesNotPutTheOutdatedMemoryFirst() {
        Reranker literal = (query, texts) ->
                texts.stream().map(text -> text.contains("love") ? 9.0 : -9.0).toList();

        assertThat(ids(jazz(harness.builder().reranker(literal)).recall("Do I love jazz?")))
                .containsExactly("hate", "love");
    }

    @ParameterizedTest
    @CsvSource({
        "The flight goes from Paris to Rome,The flight goes from Rome to Paris",
        "Ada owes Ben money,Ben owes Ada money",
        "My balance is -50,My balance is 50"
    })
    void theSameWordsWithAnotherMeaningAreNoRepeat(String first, String second) {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(20));
        space.remember(first);
        space.remember(second);

        assertThat(space.recall(first).hits()).extracting(Hit::text).contains(first, second);
    }
}
