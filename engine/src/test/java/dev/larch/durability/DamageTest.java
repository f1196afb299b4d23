package dev.larch.durability;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Larch;
import dev.larch.LarchException.Reason;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Repair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** The damage that careless copies and deletions do, case by case. {@link AnyFileDamageTest} does it at random. */
class DamageTest extends Fixture {
    private static final String LONG_NAME = "Ada Lovelace, 3f2b8c1e-6d4a-4e7b-9a55-0c1d2e3f4a5b";

    @Test
    void oneByteCutOffAClosedJournalCostsNothing() throws IOException {
        fill(200);
        cutOneByte(Seen.file(store, "journal"));
        Map<Path, String> before = Seen.bytes(store);

        try (Larch larch = open()) {
            assertFails(Reason.DAMAGED, () -> larch.space("ada").remember("More."), "bytes were written", "repair");
        }
        assertThat(Seen.bytes(store)).isEqualTo(before);
        assertRepair("ada", 200, OptionalInt.of(0));
    }

    @Test
    void theMapsGiveBackEveryMemoryWithoutAJournalOrAManifestAndAreKept() throws IOException {
        try (Larch larch = open()) {
            larch.space("ada")
                    .remember(
                            Chat.turn(0).toBuilder().payload(new byte[5 << 20]).build());
            larch.space("ada").rememberAll(Chat.turns(1, 50));
        }
        for (String file : List.of("journal", "manifest", "tally")) {
            Files.delete(Seen.file(store, file));
        }
        Map<Path, String> maps = Seen.bytes(store.resolve("spaces"));
        assertThat(maps.size()).isGreaterThan(1);

        assertRepair("ada", 50, OptionalInt.empty());
        assertThat(Seen.bytes(scratch.resolve("store.damaged")).values().containsAll(maps.values()))
                .isTrue();
    }

    @Test
    void aJournalThatIsDeletedAfterAKillIsNoErasureThoughAPurgeWasDue() throws IOException {
        Path killed = scratch.resolve("killed");
        try (Larch larch = open()) {
            larch.space(LONG_NAME).rememberAll(Chat.turns(0, 10));
            larch.space(LONG_NAME).forget(Chat.id(3));
            Seen.copy(store, killed);
        }
        store = killed;
        Files.delete(Seen.file(store, "journal"));
        open().close();

        assertRepair(LONG_NAME, 9, OptionalInt.of(0));
        assertThat(Seen.onDisk(store, Chat.ownWord(3))).isFalse();
    }

    @Test
    void aMemoryFromTheMapsGoesBackBeforeTheLinksAndVersionsThatFollowedIt() throws IOException {
        List<Memory> whole;
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, 3));
            ada.link(Chat.id(2), "follows", Chat.id(0));
            ada.remember(Chat.turn(2).toBuilder().text("Changed.").build());
            whole = ada.export().toList();
        }
        Files.delete(Seen.file(store, "manifest"));
        garble(Seen.file(store, "journal"), Chat.ownWord(2));

        assertRepair("ada", 3, OptionalInt.of(0));
        try (Larch larch = open()) {
            assertThat(larch.space("ada").export().toList())
                    .usingRecursiveComparison()
                    .isEqualTo(whole);
        }
    }

    @Test
    void aRepairCountsWhatNoFileHolds() throws IOException {
        fill(10);
        Files.delete(Seen.file(store, ".map"));
        garble(Seen.file(store, "journal"), Chat.ownWord(2));
        garble(Seen.file(store, "journal"), Chat.ownWord(7));

        assertRepair("ada", 8, OptionalInt.of(2));
    }

    @Test
    void aSpaceWhoseNameIsLostKeepsNoOtherFromBeingListedOrCopied() throws IOException {
        try (Larch larch = open()) {
            larch.space(LONG_NAME).remember(Chat.turn(0));
        }
        Files.write(Seen.file(store, "journal"), new byte[500]);
        Files.delete(Seen.file(store, "tally"));
        fill(3);
        Path backup = scratch.resolve("backup");

        try (Larch larch = open()) {
            assertThat(larch.spaces()).containsExactly("ada");
            assertThat(larch.faults()).singleElement().asString().contains("ada_lovelace", "name");
            assertFails(Reason.DAMAGED, () -> larch.backup(backup), "1 of 2 spaces", "ada_lovelace");
            assertThat(larch.repair(LONG_NAME).orElseThrow().kept()).isOne();
        }
        try (Larch copy = builder().open(backup)) {
            assertThat(copy.spaces()).containsExactly("ada");
            assertThat(Seen.ids(copy.space("ada"))).hasSize(3);
            assertThat(copy.faults()).isEmpty();
        }
    }

    @Test
    void aStoreThatLostItsOwnFileIsReadAndStillRefusesAnotherEmbedder() throws IOException {
        fill(3);
        Path own = store.resolve("larch.store");
        String sound = Files.readString(own);
        Files.delete(own);

        assertFails(
                Reason.OTHER_EMBEDDER,
                () -> builder().embedder(new ScriptedEmbedder("rival", 64)).open(store),
                "words");
        try (Larch larch = open()) {
            assertThat(Seen.ids(larch.space("ada"))).hasSize(3);
            assertThat(larch.faults()).singleElement().asString().contains("larch.store is missing");
            assertThat(larch.repair("ada")).isEmpty();
        }
        assertThat(own).hasContent(sound);
    }

    private void assertRepair(String space, int kept, OptionalInt lost) {
        try (Larch larch = open()) {
            assertThat(larch.spaces()).containsExactly(space);
            assertThat(larch.space(space).check()).isNotEmpty();
            assertFails(Reason.DAMAGED, () -> larch.space(space).stats(), "journal", "repair");

            Repair repair = larch.repair(space).orElseThrow();

            assertThat(repair.kept()).isEqualTo(kept);
            assertThat(repair.lost()).isEqualTo(lost);
            assertThat(Seen.ids(larch.space(space))).hasSize(kept);
            assertThat(larch.space(space).check()).isEmpty();
        }
    }

    private static void cutOneByte(Path file) throws IOException {
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
    }

    private static void garble(Path file, String word) throws IOException {
        Files.writeString(
                file, Files.readString(file, ISO_8859_1).replace(word, "?".repeat(word.length())), ISO_8859_1);
    }
}
