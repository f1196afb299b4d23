package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.LarchException.Reason;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fills a real file system: the small one that {@code .ci/durability} mounts and names in {@code larch.smallDisk}. */
class FullDiskCheck extends Fixture {
    private Path disk;
    private Path ballast;

    @BeforeEach
    void moveToTheSmallDisk() throws IOException {
        disk = Files.createTempDirectory(Path.of(System.getProperty("larch.smallDisk")), "check");
        assertThat(Files.getFileStore(disk).getTotalSpace())
                .as("a disk that may be filled")
                .isLessThan(64 << 20);
        store = disk.resolve("store");
        ballast = disk.resolve("ballast");
    }

    @AfterEach
    void emptyTheDisk() throws IOException {
        List<Path> paths = Seen.paths(disk);
        for (int i = paths.size() - 1; i >= 0; i--) {
            Files.delete(paths.get(i));
        }
    }

    /** The room decides what meets the end first: the store's first files, the journal, or a map that grows. */
    @ParameterizedTest
    @ValueSource(ints = {0, 4, 8, 12, 16, 60, 100, 170, 250, 400, 700, 1200, 2000})
    void writesFailClearlyReadsGoOnAndAllWorksOnceThereIsRoom(int kilobytesLeft) throws IOException {
        leave(kilobytesLeft);
        List<String> acknowledged = new ArrayList<>();
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            LarchException full = catchThrowableOfType(LarchException.class, () -> {
                for (int turn = 0; ; turn += 10) {
                    ada.rememberAll(Chat.turns(turn, turn + 10)).forEach(memory -> acknowledged.add(memory.id()));
                }
            });
            assertThat(full.reason()).isEqualTo(Reason.UNAVAILABLE);
            assertThat(full).hasMessageContaining("No space left");
            assertThat(Seen.ids(ada)).isEqualTo(acknowledged);
        }
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            assertThat(Seen.ids(ada)).as("opened while still full").isEqualTo(acknowledged);
            assertThat(ada.recall("topic1").hits().isEmpty()).isEqualTo(acknowledged.isEmpty());
            Files.delete(ballast);
            ada.remember(Chat.turn(1_000_000));
        }
        try (Larch larch = open()) {
            assertThat(Seen.ids(larch.space("ada"))).containsAll(acknowledged).hasSize(acknowledged.size() + 1);
            assertThat(larch.space("ada").check()).isEmpty();
        }
    }

    @Test
    void aPurgeNeedsFarLessRoomThanACompaction() throws IOException {
        fill(300);
        try (Larch larch = open()) {
            larch.space("ada").forget(Chat.id(7));
            leave(40);
            assertFails(Reason.UNAVAILABLE, larch.space("ada")::compact, "No space left");
        }
        assertThat(Seen.onDisk(store, Chat.ownWord(7))).isFalse();
        try (Larch larch = open()) {
            assertThat(Seen.ids(larch.space("ada"))).hasSize(299);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void aPurgeWithoutRoomSaysSoAndIsDoneOnceThereIs(int kilobytesLeft) throws IOException {
        fill(1000);
        Larch larch = open();
        larch.space("ada").forget(Chat.id(7));
        leave(kilobytesLeft);
        assertFails(Reason.UNAVAILABLE, larch::close, "No space left");
        Files.delete(ballast);
        open().close();
        assertThat(Seen.onDisk(store, Chat.ownWord(7))).isFalse();
        assertThat(Seen.onDisk(store, Chat.ownWord(8))).isTrue();
    }

    @Test
    void erasingASpaceMakesRoom() throws IOException {
        fill(300);
        leave(0);
        try (Larch larch = open()) {
            larch.space("ada").forgetAll();
            larch.space("ben").rememberAll(Chat.turns(0, 10));
            assertThat(larch.spaces()).containsExactly("ben");
        }
    }

    private void leave(int kilobytes) throws IOException {
        Files.write(ballast, new byte[(int) Files.getFileStore(disk).getUsableSpace() - 1024 * kilobytes]);
    }
}
