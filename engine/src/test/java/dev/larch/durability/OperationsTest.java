package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Feedback;
import dev.larch.Larch;
import dev.larch.LarchException.Reason;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class OperationsTest extends Fixture {
    @Test
    void aBackupTakenDuringWritesOpensAsAStoreAsOfOneMoment() {
        Path backup = scratch.resolve("backup");
        AtomicBoolean backedUp = new AtomicBoolean();
        try (Larch larch = open()) {
            larch.space("ada").rememberAll(Chat.turns(0, 50));
            larch.space("ben").remember(Chat.turn(0));
            Threads.together(2, thread -> {
                if (thread == 0) {
                    try {
                        larch.backup(backup);
                    } finally {
                        backedUp.set(true);
                    }
                }
                for (int turn = 50; !backedUp.get(); turn += 5) {
                    larch.space("ada").rememberAll(Chat.turns(turn, turn + 5));
                }
            });
        }
        embedder.embedded.set(0);
        try (Larch larch = builder().open(backup)) {
            List<String> ids = Seen.ids(larch.space("ada"));
            assertThat(ids)
                    .hasSizeGreaterThanOrEqualTo(50)
                    .isEqualTo(Chat.turns(0, ids.size() / 5 * 5).stream()
                            .map(Memory::id)
                            .toList());
            assertThat(larch.spaces()).containsExactly("ada", "ben");
            assertThat(larch.space("ada").check()).isEmpty();
        }
        assertThat(embedder.embedded).hasValue(0);
    }

    @Test
    void aBackupOverwritesNothingAndIsNotPutInsideTheStore() throws IOException {
        fill(3);
        try (Larch larch = builder().readOnly(true).open(store)) {
            larch.backup(scratch.resolve("backup"));
            Map<Path, String> before = Seen.bytes(scratch);
            assertThatThrownBy(() -> larch.backup(scratch.resolve("backup"))).hasMessageContaining("empty");
            assertThatThrownBy(() -> larch.backup(store.resolve("backup"))).hasMessageContaining("inside the store");
            assertFails(Reason.NOT_A_STORE, () -> larch.backup(scratch), "other files");
            assertThat(Seen.bytes(scratch)).isEqualTo(before);
        }
    }

    @Test
    void anotherEmbedderIsRefusedWithBothNamesAndTheWayOut() throws IOException {
        fill(3);
        Map<Path, String> before = Seen.bytes(store);
        assertFails(
                Reason.OTHER_EMBEDDER,
                () -> builder().embedder(new ScriptedEmbedder("rival", 64)).open(store),
                "words",
                "rival",
                "reembed");
        assertFails(
                Reason.OTHER_EMBEDDER,
                () -> builder().embedder(new ScriptedEmbedder("words", 32)).open(store),
                "64",
                "32",
                "reembed");
        assertThat(Seen.bytes(store)).isEqualTo(before);
    }

    @Test
    void reembeddingThatFailsHalfwayGoesOnWhereItStoppedAndEmbedsNothingTwice() {
        fill(600);
        ScriptedEmbedder next = new ScriptedEmbedder("next", 32);
        Larch.Builder moved = builder().embedder(next);
        assertFails(
                Reason.MODEL,
                () -> moved.reembed(
                        store,
                        done -> next.beforeEachCall = () -> {
                            throw new IllegalStateException("out of credit");
                        }),
                "embedder");
        assertThat(next.embedded.get()).isBetween(1, 599);
        try (Larch old = open()) {
            assertThat(old.space("ada")
                            .recall(Chat.turn(7).text())
                            .hits()
                            .get(0)
                            .id())
                    .isEqualTo(Chat.id(7));
            old.space("ada").forget(Chat.id(599));
        }

        next.beforeEachCall = () -> {};
        moved.reembed(store, done -> {});
        assertThat(next.embedded).hasValue(599);
        assertFails(Reason.OTHER_EMBEDDER, this::open, "next");
        try (Larch larch = moved.open(store)) {
            assertThat(larch.space("ada")
                            .recall(Chat.turn(7).text())
                            .hits()
                            .get(0)
                            .id())
                    .isEqualTo(Chat.id(7));
            assertThat(larch.space("ada").stats().memories()).isEqualTo(599);
            assertThat(larch.space("ada").check()).isEmpty();
        }
    }

    @Test
    void anImportThatFailedHalfwayStoresAndEmbedsNothingTwiceWhenItIsRepeated() {
        try (Larch larch = open()) {
            larch.space("ada").importAll(Chat.turns(0, 20));
        }
        try (Larch larch = open()) {
            assertThat(larch.space("ada").importAll(Chat.turns(0, 50))).isEqualTo(30);
            assertThat(larch.space("ada").export()).hasSize(50).allMatch(memory -> memory.version() == 1);
        }
        assertThat(embedder.embedded).hasValue(50);
    }

    @Test
    void exportThenImportLosesNothing() {
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, 5));
            ada.remember(Chat.turn(1).toBuilder()
                    .text("Changed.")
                    .key("home")
                    .tags(List.of("a"))
                    .pinned(true)
                    .build());
            ada.remember(Memory.builder()
                    .payload(new byte[] {0, -1})
                    .searchable(false)
                    .metadata("deep", Map.of("a", List.of(1.5)))
                    .build());
            ada.remember(Memory.builder()
                    .vector(embedder.vector("own"))
                    .time(Instant.EPOCH)
                    .expires(Instant.EPOCH.plusSeconds(1))
                    .build());
            ada.link(Chat.id(0), "follows", Chat.id(4));
            ada.settle(Chat.id(3), Chat.id(2), false);
            ada.feedback("topic1", Chat.id(0), Feedback.Type.LIKE);

            List<Memory> exported = ada.export().toList();
            larch.space("copy").importAll(exported);
            assertThat(larch.space("copy").export().toList())
                    .hasSize(7)
                    .usingRecursiveComparison()
                    .isEqualTo(exported);
        }
    }

    @Test
    void aStoreFromANewerVersionIsRefusedAndLeftUntouched() throws IOException {
        fill(3);
        Path marker = store.resolve("larch.store");
        Files.writeString(marker, Files.readString(marker).replace("format 2", "format 3"));
        Map<Path, String> before = Seen.bytes(store);
        assertFails(Reason.NEWER_FORMAT, this::open, "format 3", "format 2", "newer Larch");
        assertFails(Reason.NEWER_FORMAT, () -> builder().reembed(store, done -> {}), "format 3");
        assertThat(Seen.bytes(store)).isEqualTo(before);
    }
}
