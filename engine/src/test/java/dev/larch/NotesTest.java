package dev.larch;

import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotesTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private MemorySpace tasks() {
        MemorySpace space = harness.space();
        space.rememberAll(List.of(
                memory("ship", "Ship the release.")
                        .links(List.of(Link.of(Link.DEPENDS_ON, "test"), Link.of(Link.DEPENDS_ON, "build")))
                        .build(),
                memory("test", "Run every suite.")
                        .links(List.of(Link.of(Link.DEPENDS_ON, "build")))
                        .build(),
                memory("build", "Compile all modules.").build()));
        return space;
    }

    @Test
    void aRecallBringsPrerequisitesInOrder() {
        assertThat(ids(tasks().recall(Query.builder("ship release")
                        .k(1)
                        .prerequisites(true)
                        .build())))
                .containsExactly("build", "test", "ship");
    }

    @Test
    void cyclesAndUnknownTargetsAreRefusedAndChangeNothing() {
        MemorySpace space = tasks();
        List<Memory> before = space.export().toList();

        assertThatThrownBy(() -> space.link("build", Link.DEPENDS_ON, "ship")).hasMessageContaining("cycle");
        assertThatThrownBy(() -> space.link("build", "see-also", "build")).hasMessageContaining("itself");
        assertThatThrownBy(() -> space.remember(memory("x", "X.")
                        .links(List.of(Link.of("see-also", "y")))
                        .build()))
                .isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> space.unlink("build", Link.DEPENDS_ON, "ship"))
                .isInstanceOf(NoSuchElementException.class);
        assertThat(space.export()).containsExactlyElementsOf(before);
    }

    @Test
    void updatingAStepMarksItsDependantsUntilTheyAcceptIt() {
        MemorySpace space = tasks();
        space.remember(memory("build", "Compile with the new toolchain.").build());

        assertThat(space.note("test").changedPrerequisites()).containsExactly("build");
        assertThat(space.recall(Query.builder("ship release").k(1).build()).context())
                .contains("a prerequisite has changed");

        space.link("ship", Link.DEPENDS_ON, "build");
        assertThat(space.note("ship").changedPrerequisites()).containsExactly("build");
        space.remember(memory("test", "Run every suite again.").build());
        assertThat(space.note("ship").changedPrerequisites()).containsExactly("test");
    }

    @Test
    void forgettingAMemoryRemovesTheLinksToIt() {
        MemorySpace space = tasks();
        space.forget("build");

        assertThat(space.get("ship").orElseThrow().links())
                .extracting(Link::target)
                .containsExactly("test");
    }

    @Test
    void keywordsAndRelatedMemoriesChangeAsTheSpaceGrows() {
        MemorySpace space = harness.space();
        space.remember(memory("a", "Tomato quinces.").build());
        assertThat(space.note("a").keywords()).containsExactly("Tomato", "quinces");
        assertThat(space.note("a").related()).isEmpty();

        space.rememberAll(dialogue(40));
        space.remember(memory("b", "Quinces, tomato jam.").build());

        assertThat(space.note("a").keywords()).containsExactly("quinces", "Tomato");
        assertThat(ids(space.note("a").related().stream())).startsWith("b").hasSize(8);
    }

    @Test
    void aTaggerTagsWhatHasNoTagsAndIsTriedAgainAfterAFailure() {
        AtomicBoolean down = new AtomicBoolean(true);
        MemorySpace space = harness.space(harness.builder().tagger(memory -> List.of(down.get() ? "" : "derived")));
        space.remember(memory("bare", "No tags.").build());
        space.remember(memory("given", "Own tags.").tags(List.of("own")).build());

        assertThatThrownBy(space::awaitSummaries)
                .isInstanceOf(LarchException.class)
                .hasMessageContaining("tagger");
        down.set(false);
        space.awaitSummaries();

        assertThat(space.export().map(Memory::tags)).containsExactly(List.of("derived"), List.of("own"));
        assertThat(space.get("bare").orElseThrow().version()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTaggersQueueOutlivesARestartAndHoldsOnlyWhatWasWrittenWithATagger(boolean compact, @TempDir Path store) {
        List<String> shown = new ArrayList<>();
        Tagger tagger = memory -> shown.add(memory.id()) ? List.of() : List.of("never");
        try (Larch larch = harness.builder().open(store)) {
            larch.space("ada")
                    .remember(memory("before", "Written with no tagger.").build());
        }
        try (Larch larch = harness.builder().tagger(tagger).open(store)) {
            larch.space("ada").rememberAll(dialogue(20));
            larch.space("ada").forget("t0");
            if (compact) {
                larch.space("ada").compact();
            }
        }
        for (int restart = 0; restart < 2; restart++) {
            try (Larch larch = harness.builder().tagger(tagger).open(store)) {
                larch.space("ada").awaitSummaries();
            }
        }

        assertThat(shown).isEqualTo(ids(dialogue(20).stream().skip(1)));
    }

    @Test
    void prerequisitesDoNotPushTheirHitOutOfTheBudget() {
        Query query = Query.builder("ship release")
                .k(1)
                .prerequisites(true)
                .budget(36)
                .build();

        assertThat(ids(tasks().recall(query))).containsExactly("build", "ship");
    }

    @Test
    void aBrokenTaggerHoldsUpNoSummary() {
        MemorySpace space =
                harness.space(harness.builder().tagger(memory -> List.of("")).summarizer(request -> "Prose."));
        space.rememberAll(dialogue(20));

        assertThatThrownBy(space::awaitSummaries).hasMessageContaining("tagger");
        assertThat(space.tree(Tree.TIME).root().summary()).contains("Prose.");
    }
}
