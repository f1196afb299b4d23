package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTest {
    private static final List<String> IDS =
            IntStream.range(0, 300).mapToObj(i -> "m" + i).toList();

    @RegisterExtension
    final Harness harness = new Harness();

    /** Undated memories of one call all have one time. */
    private static MemorySpace filled(MemorySpace space) {
        space.rememberAll(IDS.stream()
                .map(id -> memory(id, "Note " + id).searchable(false).build())
                .toList());
        return space;
    }

    private static List<String> readAll(MemorySpace space, Filter filter, int limit, Consumer<Memory> afterFirstPage) {
        Page page = space.list(filter, "", limit);
        List<String> read = new ArrayList<>(ids(page.memories().stream()));
        afterFirstPage.accept(page.memories().get(limit - 1));
        while (page.next().isPresent()) {
            page = space.list(filter, page.next().get(), limit);
            assertThat(page.memories()).isNotEmpty();
            read.addAll(ids(page.memories().stream()));
        }
        return read;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewVersionOfAPagesLastMemoryComesAtTheEndAndNothingElseMoves(boolean keepsItsTime) {
        MemorySpace space = filled(harness.space());
        harness.clock.advance(Duration.ofMinutes(1));

        List<String> read = readAll(
                space,
                Filter.all(),
                100,
                last -> space.remember(last.toBuilder()
                        .text("Changed.")
                        .time(keepsItsTime ? last.time() : null)
                        .build()));

        assertThat(read.subList(0, 300)).isEqualTo(IDS);
        assertThat(read.subList(300, read.size())).containsExactly("m99");
    }

    @Test
    void forgettingAPagesLastMemoryNeitherSkipsNorRepeats() {
        MemorySpace space = filled(harness.space());

        assertThat(readAll(space, Filter.all(), 100, last -> space.forget(last.id())))
                .isEqualTo(IDS);
    }

    @Test
    void pagesOfAFilterAreItsListing() {
        MemorySpace space = filled(harness.space());
        space.remember(memory("early", "Note m0").time(day(-400)).build());

        for (Filter filter : List.of(
                Filter.all().matching(memory -> memory.text().matches("Note m(0|1|299)")),
                Filter.all().from(day(-399)))) {
            assertThat(readAll(space, filter, 3, last -> {})).isEqualTo(ids(space.list(filter)));
        }
    }

    @Test
    void aCursorOutlastsACompactionAndARestart(@TempDir Path store) {
        String cursor;
        try (Larch larch = harness.builder().open(store)) {
            MemorySpace space = filled(larch.space("ada"));
            cursor = space.list(Filter.all(), "", 100).next().orElseThrow();
            space.forget(IDS.subList(0, 50));
            space.compact();
        }
        try (Larch larch = harness.builder().open(store)) {
            assertThat(ids(larch.space("ada").list(Filter.all(), cursor, 1_000).memories().stream()))
                    .isEqualTo(IDS.subList(100, 300));
        }
    }

    @Test
    void aCursorOfAnErasedSpaceSkipsNothingOfItsSuccessor() {
        MemorySpace space = filled(harness.space());
        String cursor = space.list(Filter.all(), "", 100).next().orElseThrow();
        space.forgetAll();

        assertThat(filled(space).list(Filter.all(), cursor, 1_000).memories()).hasSize(300);
    }

    @Test
    void aNodesSourcesGoOnWhereTheyStoppedAndAreCountedOnceEach() {
        MemorySpace space = harness.space();
        space.remember(memory("long", "The hive was calm today. ".repeat(200))
                .time(day(2))
                .build());
        space.remember(memory("late", "A draft.").time(day(3)).build());
        space.remember(memory("late", "The final text.").time(day(3)).build());
        TreeView tree = space.tree(Tree.TOPIC);
        Page first = tree.sources(tree.root().id(), "", 1);
        space.remember(memory("early", "It came late.").time(day(1)).build());

        Page second = tree.sources(tree.root().id(), first.next().orElseThrow(), 5);

        assertThat(ids(second.memories().stream())).containsExactly("late");
        assertThat(tree.root().size()).isGreaterThan(4);
        assertThat(tree.memoryCount(tree.root().id())).isEqualTo(3);
    }

    @Test
    void aStrangeCursorOrLimitIsRefused() {
        MemorySpace space = harness.space();

        assertThatThrownBy(() -> space.list(Filter.all(), "!", 1)).hasMessageContaining("cursor");
        assertThatThrownBy(() -> space.list(Filter.all(), "AAAA", 1)).hasMessageContaining("cursor");
        assertThatThrownBy(() -> space.list(Filter.all(), "", 0)).hasMessageContaining("limit");
    }
}
