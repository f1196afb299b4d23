package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static dev.larch.Harness.nodes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Claimed;
import dev.larch.internal.entry.Change.Forgotten;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.Leaf;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.WritePlan;
import dev.larch.internal.tree.Hierarchy;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens the checked-in store of format version 1. The store is never written again once it is released; {@link
 * #write} says what is in it, and makes the twin that it is compared with.
 */
class FormatOneTest {
    static final String SPACE = "Ada/2024 🌲";

    @TempDir
    Path directory;

    private static Larch.Builder builder() {
        return new Harness()
                .builder()
                .timeFanOut(4)
                .summarizer(
                        request -> "A model's summary of " + request.memories() + " memories. " + "More. ".repeat(60));
    }

    static void write(Path store) {
        try (Larch larch = builder().open(store)) {
            MemorySpace space = larch.space(SPACE);
            space.rememberAll(dialogue(12));
            space.forget("t3");
            space.compact();
            space.remember(memory("all", "Every field, and a lone \ud800.")
                    .speaker("Ada")
                    .session("s0")
                    .time(day(1).plusNanos(7))
                    .key("k")
                    .kind(Memory.Kind.SEMANTIC)
                    .metadata(
                            "values",
                            Arrays.asList(
                                    null,
                                    true,
                                    false,
                                    1L,
                                    2.5,
                                    new BigDecimal("1e-400"),
                                    "text",
                                    Map.of("a", List.of())))
                    .payload(new byte[] {1, 2})
                    .vector(Words.vector("own"))
                    .expires(day(9_000))
                    .attachment(URI.create("file:///a.png"), "image/png")
                    .build());
            space.remember(memory("long", "A sentence that is said often. ".repeat(40))
                    .time(day(2))
                    .pinned(true)
                    .build());
            space.remember(memory("tool", "Not searchable.")
                    .time(day(2))
                    .searchable(false)
                    .kind(Memory.Kind.PROCEDURAL)
                    .build());
            space.remember(memory("t1", "A second version.").time(day(3)).build());
            space.remember(
                    memory("t1", "A second version.").tags(List.of("tagged")).build());
            space.link("t4", Link.DEPENDS_ON, "t1");
            space.settle("t6", "t5", false);
            Arrays.stream(Feedback.Type.values()).forEach(type -> space.feedback("A question?", "t2", type));
            space.awaitSummaries();
        }
    }

    /** Writes the fixture to a directory. The entries that only replicas, a crash or a change of embedder leave go in by hand. */
    public static void main(String[] arguments) throws IOException {
        Path store = Path.of(arguments[0]);
        write(store);
        List<JournalEntry> rare = Stream.<Change>of(
                        new Claimed(Tree.TIME, -1, 7, 0),
                        new Reembedded(0, "2 other", List.of(new Leaf(5, new float[] {0, 1}))),
                        new Forgotten(List.of("t3")))
                .map(ChangeCodec::encode)
                .toList();
        try (Store<EntryTypes> raw = EntryTypes.open(store, false)) {
            raw.write(SPACE, types -> new WritePlan<>(rare, types));
        }
    }

    /** Copies a checked-in store, since opening it changes it. */
    static Path copy(String version, Path copy) throws IOException {
        Path fixture = Path.of("src/test/resources/stores", version);
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(fixture.relativize(file)));
            }
        }
        return copy;
    }

    private Path copy() throws IOException {
        return copy("v1", directory.resolve("v1"));
    }

    @Test
    void itHoldsEveryTypeOfEntry() throws IOException {
        try (Store<EntryTypes> raw = EntryTypes.open(copy(), true)) {
            assertThat(raw.<Set<Integer>>read(SPACE, types -> types.seen))
                    .containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
        }
    }

    @Test
    void itOpensWholeAndTakesNewWrites() throws IOException {
        write(directory.resolve("twin"));
        Harness harness = new Harness();
        try (Larch old = harness.builder().open(copy());
                Larch twin = harness.builder().open(directory.resolve("twin"))) {
            MemorySpace space = old.space(SPACE);

            assertThat(old.spaces()).containsExactly(SPACE);
            assertThat(space.export())
                    .hasSize(14)
                    .containsExactlyElementsOf(twin.space(SPACE).export().toList());
            assertThat(ids(space.list(Filter.all()))).contains("t6").doesNotContain("t5");
            assertThat(nodes(space))
                    .anyMatch(node -> node.tree() == Tree.TIME && node.summary().startsWith("A model's summary"));
            assertThat(harness.words.embedded).isEmpty();
            assertThat(ids(space.recall("Item7 detail7"))).startsWith("t7");

            space.remember("Written by a later release.");
            space.compact();
            assertThat(space.check()).isEmpty();
            assertThat(space.export()).hasSize(15);
        }
    }

    @Test
    void itHasThisReleasesTreesAtOnceWithNoEmbedderCall() throws IOException {
        Harness harness = new Harness();
        try (Larch old = harness.builder().open(copy())) {
            MemorySpace space = old.space(SPACE);

            assertThat(nodes(space))
                    .extracting(Node::label)
                    .anyMatch(label -> label.startsWith("January 2024"))
                    .anyMatch(label -> label.startsWith("2 January 2024"));
            assertThat(space.tree(Tree.TOPIC).root().size())
                    .isEqualTo(space.stats().leaves());
            assertThat(space.check()).isEmpty();
            assertThat(harness.words.embedded).isEmpty();
        }
    }

    @Test
    void aSummaryOfAnotherTreesTopicGoesToTheOneWithItsMemoriesAndIsErasedWithThem() throws IOException {
        List<String> ids;
        try (Larch larch = new Harness().builder().open(directory)) {
            larch.space(SPACE).rememberAll(dialogue(40));
            TreeView topics = larch.space(SPACE).tree(Tree.TOPIC);
            ids = ids(topics.sources(topics.children(topics.root().id()).get(0).id()));
        }
        long leaves = ids.stream()
                .mapToLong(id -> Hierarchy.leafPrint(Integer.parseInt(id.substring(1))))
                .sum();
        Change summary =
                new Summarized(Tree.TOPIC, -999, leaves, leaves, ids.size(), Long.MAX_VALUE, "Quetzal.", new float[0]);
        try (Store<EntryTypes> raw = EntryTypes.open(directory, false)) {
            raw.write(SPACE, types -> new WritePlan<>(List.of(ChangeCodec.encode(summary)), types));
        }

        try (Larch larch = new Harness().builder().open(directory)) {
            assertThat(nodes(larch.space(SPACE)))
                    .filteredOn(node -> node.summary().equals("Quetzal."))
                    .extracting(Node::size)
                    .containsOnly(ids.size());
            larch.space(SPACE).forget(ids.get(0));
        }
        assertThat(ProfileTest.bytesOf(directory)).doesNotContain("Quetzal");
    }

    @Test
    void itStaysInItsFormatUntilAWriterTakesASpace() throws IOException {
        Path store = copy();
        String before = Files.readString(store.resolve("larch.store"));
        try (Larch reader = new Harness().builder().readOnly(true).open(store)) {
            assertThat(reader.space(SPACE).export()).hasSize(14);
        }
        assertThat(store.resolve("larch.store")).hasContent(before);

        try (Larch writer = new Harness().builder().open(store)) {
            assertThat(writer.space(SPACE).export()).hasSize(14);
        }
        assertThat(Files.readString(store.resolve("larch.store")))
                .startsWith("Larch store, format 2")
                .isEqualTo(before.replace("format 1", "format 2"));
    }

    /** A writer that was killed after a forget leaves a note, a map without a manifest, and perhaps half an entry. */
    @Test
    void aPurgeThatAKilledWriterLeftIsDone() throws IOException {
        Path store = copy();
        Path space = store.resolve("spaces/ada_2024___-f9c0af7491c6889df0461121d447add7");
        try (Store<EntryTypes> raw = EntryTypes.open(store, false)) {
            raw.write(
                    SPACE, types -> new WritePlan<>(List.of(ChangeCodec.encode(new Forgotten(List.of("t7")))), types));
        }
        Path killed = copy("v1", directory.resolve("killed"));
        Path left = killed.resolve(store.relativize(space));
        Files.copy(space.resolve("journal"), left.resolve("journal"), StandardCopyOption.REPLACE_EXISTING);
        Files.write(left.resolve("journal"), new byte[] {0, 0, 1}, StandardOpenOption.APPEND);
        Files.writeString(left.resolve("0000000000000001.map"), "Item7");
        Files.createFile(Files.createDirectory(killed.resolve("unpurged")).resolve(left.getFileName()));
        assertThat(left.resolve("journal")).content(ISO_8859_1).contains("Item7");

        new Harness().builder().open(killed).close();

        try (Stream<Path> files = Files.list(left);
                Larch larch = new Harness().builder().readOnly(true).open(killed)) {
            assertThat(files)
                    .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("Item7"));
            assertThat(larch.space(SPACE).export()).hasSize(13);
            assertThat(larch.space(SPACE).check()).isEmpty();
        }
    }
}
