package dev.larch;

import static dev.larch.FormatOneTest.SPACE;
import static dev.larch.Harness.day;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.persistence.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the checked-in store of format version 2, which has what that version added. {@link #main} wrote it. */
class FormatTwoTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/Lisbon");
    private static final String FACT = "Ada keeps bees in Lisbon.";

    private Path store;

    /** Only larch.store, the journal and the tally are checked in. */
    public static void main(String[] arguments) {
        Larch.Builder builder = new Harness()
                .builder()
                .profiler((turns, keys) ->
                        List.of(new Profiler.Fact(FACT, Profile.Kind.IDENTITY, "hobby", List.of("bees"), null)));
        try (Larch larch = builder.open(Path.of(arguments[0]))) {
            MemorySpace space = larch.space(SPACE);
            space.profile().zone(ZONE);
            space.profile().user("Ada");
            space.remember(memory("bees", "I keep bees in Lisbon.")
                    .speaker("Ada")
                    .time(day(1))
                    .build());
            space.awaitSummaries();
        }
        try (Larch larch = new Harness().builder().tagger(memory -> List.of()).open(Path.of(arguments[0]))) {
            MemorySpace space = larch.space(SPACE);
            space.remember(memory("hive", "The hive is blue.").time(day(2)).build());
            space.link("hive", "first", "bees");
            space.link("hive", "second", "bees");
            space.unlink("hive", "first", "bees");
            space.remember(
                    memory("safe", "The safe opens with quetzal.").time(day(3)).build());
            space.link("hive", "third", "safe");
            space.forget("safe");
        }
    }

    @BeforeEach
    void copyTheStore(@TempDir Path directory) throws IOException {
        store = FormatOneTest.copy("v2", directory.resolve("v2"));
    }

    @Test
    void itHoldsEveryNewTypeOfEntry() {
        try (Store<EntryTypes> raw = EntryTypes.open(store, true)) {
            assertThat(raw.<Set<Integer>>read(SPACE, types -> types.seen)).contains(13, 14, 15, 16, 19, 20, 21, 22);
        }
    }

    @Test
    void itOpensWhole() {
        try (Larch larch =
                new Harness().builder().tagger(memory -> List.of("late")).open(store)) {
            MemorySpace space = larch.space(SPACE);
            space.awaitSummaries();

            assertThat(space.export().map(Memory::id)).containsExactly("bees", "hive");
            assertThat(space.get("hive").orElseThrow().links()).containsExactly(Link.of("second", "bees", 1));
            assertThat(space.get("hive").orElseThrow().tags()).containsExactly("late");
            assertThat(space.profile().zone()).contains(ZONE);
            assertThat(space.profile().user()).isEqualTo("Ada");
            assertThat(space.profile().entries())
                    .extracting(Profile.Entry::text)
                    .contains(FACT);
            assertThat(space.check()).isEmpty();
        }
    }

    @Test
    void itsTallyNamesTheSpaceAndCountsItsMemories() throws IOException {
        Files.delete(store.resolve("spaces/ada_2024___-f9c0af7491c6889df0461121d447add7/journal"));

        try (Larch larch = new Harness().builder().open(store)) {
            assertThat(larch.spaces()).containsExactly(SPACE);
            assertThat(larch.repair(SPACE).orElseThrow().lost()).hasValue(2);
        }
    }
}
