package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IsolationTest extends Fixture {
    @Test
    void anyNameIsASpaceOfItsOwnInsideTheStore() throws IOException {
        List<String> names = List.of(
                "../x",
                "..",
                ".",
                "a/b",
                "a\\b",
                "a_b",
                "CON",
                "nul.txt",
                "Ada",
                "ada",
                "ada ",
                "🌲",
                "\u00e9",
                "e\u0301",
                "a\0b",
                "\uD800",
                "\uD801",
                "-rf",
                "lock",
                scratch.resolve("outside").toString(),
                "x".repeat(1024));
        try (Larch larch = open()) {
            names.forEach(name -> larch.space(name).remember("Number " + names.indexOf(name)));
        }
        try (Larch larch = builder().readOnly(true).open(store)) {
            assertThat(larch.spaces()).containsExactlyInAnyOrderElementsOf(names);
            for (String name : names) {
                assertThat(larch.space(name).export().map(Memory::text))
                        .containsExactly("Number " + names.indexOf(name));
            }
        }
        assertThat(Seen.paths(scratch)).allMatch(path -> path.equals(scratch) || path.startsWith(store));
        assertThat(Seen.paths(store).stream().map(path -> path.toString().toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates();
    }

    @Test
    void filesArePrivateToTheirOwner() throws IOException {
        assumeTrue(store.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Files.setPosixFilePermissions(Files.createDirectory(store), PosixFilePermissions.fromString("rwxr-xr-x"));
        fill(10);
        try (Larch larch = builder().executor(never -> {}).open(store)) {
            larch.space("ada").forget(Chat.id(1));
            larch.backup(scratch.resolve("backup"));
            for (Path path : Seen.paths(scratch)) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                        .as(path.toString())
                        .endsWith("------");
            }
        }
    }

    @Test
    void nothingCrossesBetweenSpacesThatManyThreadsWriteTo() {
        List<String> tenants = List.of("alpha", "omega");
        try (Larch larch = builder()
                .summarizer(request -> String.join(" ", request.parts()))
                .open(store)) {
            Threads.together(
                    6,
                    thread -> IntStream.range(0, 20).forEach(i -> {
                        String tenant = tenants.get((thread + i) % 2);
                        Memory sameForBoth = Chat.turn(20 * (thread / 2) + i);
                        larch.space(tenant)
                                .remember(sameForBoth.toBuilder()
                                        .text(tenant + " " + sameForBoth.text())
                                        .build());
                        assertThat(larch.space(tenant).recall("topic1").hits())
                                .allMatch(hit -> hit.text().startsWith(tenant));
                    }));
            for (String tenant : tenants) {
                MemorySpace space = larch.space(tenant);
                space.awaitSummaries();
                String other = tenants.get(1 - tenants.indexOf(tenant));
                assertThat(Seen.ids(space)).hasSize(60);
                assertThat(Seen.summaries(space)).contains(tenant).doesNotContain(other);
                assertThat(space.recall(Query.builder("topic1")
                                        .view(Query.View.MIXED)
                                        .build())
                                .context())
                        .doesNotContain(other);
            }
        }
    }

    @Test
    void anotherProcessCannotWriteToAnOpenSpaceButReadsAndBacksUpASnapshot() throws Exception {
        Path backup = scratch.resolve("backup");
        try (Larch larch = open()) {
            larch.space("ada").rememberAll(Chat.turns(0, 30));
            String printed = Jvm.run(scratch, List.of(), SecondProcess.class, store, backup);
            assertThat(printed)
                    .contains("LOCKED", "in process " + ProcessHandle.current().pid())
                    .contains("recalled turn7, exported 30, drew " + Seen.shape(larch.space("ada")));
            assertThat(printed)
                    .as("without Chronicle's flags it falls back to the heap, and says so once")
                    .contains("storage heap", "required: UNAVAILABLE")
                    .containsOnlyOnce("Nodes are kept on the heap")
                    .contains("--add-opens=java.base/java.lang=ALL-UNNAMED");
        }
        try (Larch larch = builder().open(backup)) {
            assertThat(Seen.ids(larch.space("ada"))).hasSize(30);
        }
    }

    @Test
    void aProcessThatOnlyReadsDoesNotStartChronicle() throws Exception {
        fill(30);
        try (Larch writer = open()) {
            writer.space("ben").rememberAll(Chat.turns(0, 30));
            assertThat(Jvm.run(scratch, Jvm.offHeap("-verbose:class"), Reader.class, store)
                            .lines())
                    .contains("ada turn7 chronicle", "ben turn7 chronicle")
                    .anyMatch(line -> line.contains(".MapReader "))
                    .noneMatch(line -> line.contains(" net.openhft."));
        }
    }

    static final class SecondProcess {
        private SecondProcess() {}

        public static void main(String[] arguments) {
            Larch.Builder builder = Larch.builder().embedder(new ScriptedEmbedder());
            try (Larch larch = builder.open(Path.of(arguments[0]))) {
                MemorySpace ada = larch.space("ada");
                try {
                    ada.remember("Me too.");
                } catch (LarchException e) {
                    System.out.println(e.reason() + " " + e.getMessage());
                }
                System.out.println(
                        "recalled " + best(ada) + ", exported " + ada.export().count() + ", drew " + Seen.shape(ada));
                System.out.println("storage " + ada.stats().storage());
                larch.backup(Path.of(arguments[1]));
            }
            try {
                builder.requireOffHeap(true).open(Path.of(arguments[0])).close();
            } catch (LarchException e) {
                System.out.println("required: " + e.reason());
            }
        }
    }

    static final class Reader {
        private Reader() {}

        public static void main(String[] arguments) {
            try (Larch larch = Larch.builder()
                    .embedder(new ScriptedEmbedder())
                    .readOnly(true)
                    .open(Path.of(arguments[0]))) {
                for (String name : larch.spaces()) {
                    System.out.println(name + " " + best(larch.space(name)) + " "
                            + larch.space(name).stats().storage());
                }
            }
        }
    }

    private static String best(MemorySpace space) {
        return space.recall(Chat.turn(7).text()).hits().get(0).id();
    }
}
