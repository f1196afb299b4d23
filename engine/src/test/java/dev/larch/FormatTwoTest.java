package dev.larch;

import static dev.larch.FormatOneTest.SPACE;
import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static dev.larch.Harness.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Claimed;
import dev.larch.internal.entry.Change.Forgotten;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.Leaf;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.WritePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the checked-in store of format version 2, which has every type of entry. {@link #main} wrote it. */
class FormatTwoTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/Lisbon");
    private static final String FACT = "Ada keeps bees in Lisbon.";
    private static final String PROSE = "A model's summary";
    private static final String JAZZ = "I love jazz.";

    /** It follows the published rule, and its writer was killed with a purge pending. */
    private static final String KILLED = "killed";

    private static final String REPAIRED = "repaired";

    private Path store;

    /** Only larch.store, the journals, the tallies and the note of the pending purge are checked in. */
    public static void main(String[] arguments) {
        Path store = Path.of(arguments[0]);
        try (Larch larch = summarizing()
                .profiler((turns, keys) ->
                        List.of(new Profiler.Fact(FACT, Profile.Kind.IDENTITY, "hobby", List.of("bees"), null)))
                .open(store)) {
            writeCheckpoint(larch.space(SPACE));
            larch.space(REPAIRED).rememberAll(dialogue(2));
        }
        try (Larch larch = summarizing().publishedRule(true).open(store)) {
            larch.space(KILLED).rememberAll(dialogue(6));
            larch.space(KILLED)
                    .remember(memory("t2", "The door opens with quetzal.").build());
            larch.space(KILLED).awaitSummaries();
            larch.space(KILLED).compact();
        }
        // Only replicas, a change of embedder and a repair leave these.
        append(store, SPACE, new Claimed(Tree.TIME, -1, 7, 0));
        append(store, SPACE, new Reembedded(0, "2 other", List.of(new Leaf(22, new float[] {0, 1}))));
        append(store, REPAIRED, new Forgotten(List.of("t1")));
        try (Larch larch = summarizing().open(store)) {
            MemorySpace space = larch.space(SPACE);
            space.remember(
                    memory("safe", "The safe opens with quetzal.").time(day(4)).build());
            space.link("t0", "third", "safe");
            space.forget("safe");
            space.awaitSummaries();
        }
        try (Larch larch = new Harness().builder().tagger(memory -> List.of()).open(store)) {
            MemorySpace space = larch.space(SPACE);
            space.remember(memory("hive", "The hive is blue.").time(day(5)).build());
            space.link("hive", "first", "bees");
            space.link("hive", "second", "bees");
            space.unlink("hive", "first", "bees");
            space.profile().pin(ProfileTest.entry(space, JAZZ).id());
        }
        Larch killed = new Harness().builder().open(store);
        killed.space(REPAIRED)
                .remember(memory("after", "Written after a repair.").build());
        killed.space(KILLED).forget("t2");
        Runtime.getRuntime().halt(0);
    }

    private static Larch.Builder summarizing() {
        return new Harness()
                .builder()
                .summarizer(request -> PROSE + " of " + request.memories() + " memories." + " More.".repeat(60));
    }

    private static void writeCheckpoint(MemorySpace space) {
        space.profile().zone(ZONE);
        space.profile().user("Ada");
        space.remember(memory("bees", "I keep bees in Lisbon.")
                .speaker("Ada")
                .time(day(1))
                .build());
        space.remember(memory("jazz", JAZZ).speaker("Ada").time(day(1)).build());
        space.rememberAll(dialogue(40));
        space.remember(memory("t1", "A second version.").time(day(3)).build());
        space.settle("t6", "t5", false);
        space.feedback("Item7 detail7", "t7", Feedback.Type.LIKE);
        space.feedback("Item7 detail7", "t8", Feedback.Type.DISLIKE);
        space.forget("t3");
        space.awaitSummaries();
        space.compact();
    }

    private static void append(Path store, String space, Change change) {
        try (Store<EntryTypes> raw = EntryTypes.open(store, false)) {
            raw.write(space, types -> new WritePlan<>(List.of(ChangeCodec.encode(change)), types));
        }
    }

    @BeforeEach
    void copyTheStore(@TempDir Path directory) throws IOException {
        store = FormatOneTest.copy("v2", directory.resolve("v2"));
    }

    @Test
    void itHoldsEveryTypeOfEntry() {
        Set<Integer> seen = new TreeSet<>();
        try (Store<EntryTypes> raw = EntryTypes.open(store, true)) {
            raw.spaces().forEach(space -> seen.addAll(raw.read(space, types -> types.seen)));
        }
        assertThat(seen).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22);
    }

    /** A topic's summary finds its node only by way of the outlines. */
    @Test
    void itsOutlinesPutAModelsSummariesInPlace() {
        Harness harness = new Harness();
        try (Larch larch = harness.builder().open(store)) {
            assertThat(nodes(larch.space(SPACE)).stream()
                            .filter(node -> node.summary().startsWith(PROSE))
                            .map(node -> node.tree() + " " + node.size()))
                    .contains(
                            "TOPIC 43", "TOPIC 20", "TOPIC 19", "TOPIC 14", "TOPIC 13", "TIME 20", "TIME 19", "TIME 7");
            assertThat(harness.words.embedded).isEmpty();
        }
    }

    @Test
    void itsPendingPurgeIsDone() throws IOException {
        assertThat(ProfileTest.bytesOf(store)).contains("quetzal");

        new Harness().builder().open(store).close();

        assertThat(ProfileTest.bytesOf(store)).doesNotContain("quetzal");
        try (Larch larch = new Harness().builder().open(store)) {
            assertThat(larch.space(KILLED).export().map(Memory::id)).containsExactly("t0", "t1", "t3", "t4", "t5");
            assertThat(larch.space(KILLED).check()).isEmpty();
        }
    }

    @Test
    void itOpensWhole() {
        try (Larch larch =
                new Harness().builder().tagger(memory -> List.of("late")).open(store)) {
            MemorySpace space = larch.space(SPACE);
            space.awaitSummaries();

            assertThat(space.export().map(Memory::id))
                    .hasSize(42)
                    .contains("bees", "hive")
                    .doesNotContain("t3", "safe");
            assertThat(space.export().filter(memory -> memory.id().equals("t1")))
                    .singleElement()
                    .satisfies(memory -> assertThat(memory.history()).hasSize(1));
            assertThat(ids(space.list(Filter.all()))).contains("t6").doesNotContain("t5");
            assertThat(Stream.of("t7", "t8").flatMap(id -> space.get(id).orElseThrow().feedback().stream()))
                    .extracting(Feedback::type)
                    .containsExactly(Feedback.Type.LIKE, Feedback.Type.DISLIKE);
            assertThat(space.get("t0").orElseThrow().links()).isEmpty();
            assertThat(ProfileTest.entry(space, JAZZ).pinned()).isTrue();
            assertThat(space.get("hive").orElseThrow().links()).containsExactly(Link.of("second", "bees", 1));
            assertThat(space.get("hive").orElseThrow().tags()).containsExactly("late");
            assertThat(space.profile().zone()).contains(ZONE);
            assertThat(space.profile().user()).isEqualTo("Ada");
            assertThat(space.profile().entries())
                    .extracting(Profile.Entry::text)
                    .contains(FACT);
            assertThat(space.check()).isEmpty();
            assertThat(larch.space(REPAIRED).export().map(Memory::id)).containsExactly("t0", "after");
        }
    }

    @Test
    void itsTallyNamesTheSpaceAndCountsItsMemories() throws IOException {
        Files.delete(store.resolve("spaces/ada_2024___-f9c0af7491c6889df0461121d447add7/journal"));

        try (Larch larch = new Harness().builder().open(store)) {
            assertThat(larch.spaces()).containsExactlyInAnyOrder(SPACE, KILLED, REPAIRED);
            assertThat(larch.repair(SPACE).orElseThrow().lost()).hasValue(42);
        }
    }
}
