package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static dev.larch.Harness.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class VersionsTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private final MemorySpace space = harness.space();

    private Memory employer(String name, int day) {
        return space.remember(Memory.builder()
                .key("employer")
                .text("My employer is " + name + ".")
                .time(day(day))
                .build());
    }

    private List<String> texts(Query.Builder query) {
        return space.recall(query.build()).hits().stream().map(Hit::text).toList();
    }

    @Test
    void anUpdateByKeyRetiresTheOldFactWhichAnAsOfQueryStillFinds() {
        Memory first = employer("Acme", 1);
        Memory second = employer("Globex", 10);

        assertThat(second.id()).isEqualTo(first.id());
        assertThat(space.get(first.id()).orElseThrow().history()).containsExactly(first);
        assertThat(texts(Query.builder("employer"))).containsExactly("My employer is Globex.");
        assertThat(texts(Query.builder("employer").asOf(day(5)))).containsExactly("My employer is Acme.");
        assertThat(texts(Query.builder("employer").asOf(day(10)))).containsExactly("My employer is Globex.");
        assertThat(texts(Query.builder("employer").asOf(day(0)))).isEmpty();
    }

    @Test
    void anOlderFactThatArrivesLateDoesNotTakeTheKey() {
        employer("Globex", 10);
        Memory late = employer("Acme", 1);

        assertThat(texts(Query.builder("employer"))).containsExactly("My employer is Globex.");
        assertThat(texts(Query.builder("employer").asOf(day(5)))).containsExactly("My employer is Acme.");
        assertThat(space.note(late.id()).status()).isEqualTo(Note.Status.REPLACED);
    }

    @Test
    void aRestoredVersionIsTheNewestAndSummariesFollow() {
        String id = employer("Acme", 1).id();
        employer("Globex", 10);
        space.awaitSummaries();
        assertThat(space.tree(Tree.TOPIC).root().summary()).contains("Globex").doesNotContain("Acme");

        Memory restored = space.restore(id, 1);

        assertThat(restored.version()).isEqualTo(3);
        assertThat(restored.time()).isEqualTo(Ticker.START);
        assertThat(space.tree(Tree.TOPIC).root().summary()).contains("Acme").doesNotContain("Globex");
        assertThatThrownBy(() -> space.restore(id, 4))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("no version 4");
    }

    @Test
    void anExpiredMemoryLeavesHitsListsAndSummariesButNotExports() {
        space.rememberAll(dialogue(3));
        space.remember(memory("code", "The door code this week is zebra quokka.")
                .expires(Ticker.START.plusSeconds(60))
                .build());
        space.awaitSummaries();
        assertThat(nodes(space))
                .anyMatch(node -> node.memory().isEmpty() && node.summary().contains("quokka"));

        harness.clock.advance(Duration.ofSeconds(60));

        assertThat(ids(space.recall("door code"))).doesNotContain("code");
        assertThat(ids(space.list(Filter.all()))).doesNotContain("code");
        assertThat(nodes(space)).noneMatch(node -> (node.label() + node.summary()).contains("quokka"));
        assertThat(space.note("code").status()).isEqualTo(Note.Status.EXPIRED);
        assertThat(ids(space.export())).contains("code");
        assertThat(ids(space.recall(
                        Query.builder("door code").asOf(Ticker.START).build())))
                .contains("code");
    }

    @Test
    void anExpiryInThePastIsRefused() {
        assertThatThrownBy(() ->
                        space.remember(memory("a", "Late.").expires(day(1)).build()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("expire");
    }

    @Test
    void aSizeLimitEvictsWhatNoLongerHoldsAndThenWhatHasFadedMost() {
        MemorySpace small = harness.space(harness.builder().sizeLimit(4));
        small.remember(memory("pinned", "Pinned.").time(day(1)).pinned(true).build());
        small.remember(memory("used", "Used.").time(day(2)).build());
        small.remember(memory("unused", "Unused.").time(day(3)).build());
        small.remember(
                memory("expired", "Expired.").time(day(4)).expires(day(5)).build());
        small.feedback("What was used?", "used", Feedback.Type.USED);

        small.remember(memory("new", "New.").build());
        assertThat(ids(small.export())).containsExactly("pinned", "used", "unused", "new");
        small.remember(memory("newer", "Newer.").build());
        assertThat(ids(small.export())).containsExactly("pinned", "used", "new", "newer");
    }

    @Test
    void theWholeLifeOfASpaceSurvivesExportAndImport() {
        String id = employer("Acme", 1).id();
        employer("Globex", 10);
        space.remember(space.get(id).orElseThrow().history().get(0));
        space.remember(
                memory("later", "Deploy it.").time(day(20)).tags(List.of("ops")).build());
        space.remember(memory("early", "Test it.").time(day(2)).build());
        space.link("early", Link.DEPENDS_ON, "later");
        space.remember(memory("later", "Deploy it twice.").time(day(21)).build());
        space.remember(memory("swap", "Skip the tests.")
                .time(day(3))
                .links(List.of(Link.of(Link.REPLACES, "early")))
                .build());
        space.feedback("How do I deploy?", "later", Feedback.Type.LIKE);
        space.feedback("How do I deploy?", "later", Feedback.Type.LIKE);
        space.correct("Write the report", "Use metric units.");
        List<Memory> exported = space.export().toList();
        MemorySpace copy = harness.space();

        exported.forEach(memory -> copy.importAll(List.of(memory)));

        assertThat(copy.export()).containsExactlyElementsOf(exported);
        assertThat(copy.importAll(exported)).isZero();
        assertThat(copy.note("early").changedPrerequisites()).containsExactly("later");
        assertThat(ids(copy.list(Filter.all())))
                .isEqualTo(ids(space.list(Filter.all())))
                .doesNotContain("early");
    }

    @Test
    void aSizeLimitSparesTheMemoryThatWasJustStoredHoweverOld() {
        MemorySpace small = harness.space(harness.builder().sizeLimit(2));
        small.rememberAll(dialogue(5));
        assertThat(ids(small.export())).containsExactly("t3", "t4");

        small.remember(memory("ancient", "Long ago.").time(day(-900)).build());

        assertThat(ids(small.export())).containsExactly("ancient", "t4");
    }
}
