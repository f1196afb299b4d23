package dev.larch.internal.persistence.journal;

import static dev.larch.internal.persistence.journal.JournalContract.append;
import static dev.larch.internal.persistence.journal.JournalContract.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.FaultyDisk.Call;
import dev.larch.internal.persistence.journal.JournalContract.Seen;
import dev.larch.internal.persistence.journal.JournalFormat.Head;
import dev.larch.internal.persistence.journal.JournalFormat.Header;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileJournalTest {
    @TempDir
    Path directory;

    private final FaultyDisk disk = new FaultyDisk();
    private FileJournal journal;
    private JournalPosition first;

    @BeforeEach
    void writeOneEntry() {
        journal = new FileJournal(disk, directory, "ada", true);
        first = append(journal, JournalPosition.NONE, "a");
        disk.calls();
    }

    @AfterEach
    void everyFileIsClosedAndNoDraftIsLeft() {
        disk.fault = FaultyDisk.NONE;
        journal.close();
        assertThat(disk.openFiles()).isZero();
        assertThat(directory.resolve("journal.new")).doesNotExist();
    }

    @Test
    void theBytesAreLaidOutAsTheFormatPageSays() {
        ByteBuffer frame = ByteBuffer.allocate(JournalFormat.FRAME_HEAD);
        new Head(2, 3, false, 1, 9, JournalFormat.checksum(new byte[] {'h', 'i'}, 0, 2), 7).encode(frame);
        assertThat(HexFormat.of().formatHex(new Header(1, 7, 54, 85, "ada").encode()))
                .isEqualTo("4c415243484a4e4c000000010000000000000007000000000000003600000003a4654bad"
                        + "0000000000000055e8fc7c45006100640061");
        assertThat(HexFormat.of().formatHex(frame.array()))
                .isEqualTo("000000028300000000000000010000000000000009f59dd9c2e80d12eb");
    }

    @Test
    void oneForceCoversEveryAppendBeforeIt() {
        JournalPosition second = unforced(first, "b");
        JournalPosition third = unforced(second, "c");
        journal.force(second);
        journal.force(third);
        assertThat(disk.calls()).containsOnlyOnce(Call.SYNC);
    }

    @Test
    void anAppendDoesNotWaitForAForceThatIsRunningAndIsNotCoveredByIt() {
        Semaphore forcing = new Semaphore(0);
        Semaphore appended = new Semaphore(0);
        JournalPosition second = unforced(first, "b");
        disk.fault = call -> {
            if (call == Call.SYNC) {
                forcing.release();
                appended.acquireUninterruptibly();
            }
        };
        CompletableFuture<Void> force = CompletableFuture.runAsync(() -> journal.force(second));
        forcing.acquireUninterruptibly();
        JournalPosition third = unforced(second, "c");
        disk.fault = FaultyDisk.NONE;
        appended.release();
        force.join();

        disk.calls();
        journal.force(third);
        assertThat(disk.calls()).contains(Call.SYNC);
    }

    @Test
    void aBatchOfSmallEntriesIsOneWrite() {
        journal.append(first, 1, List.of(entry(1, "b"), entry(1, "c"), entry(1, "d")));
        assertThat(disk.calls()).containsExactly(Call.WRITE);
    }

    @Test
    void anAppendThatRunsOutOfRoomLeavesNothingAndTheNextOneWorks() throws IOException {
        long length = Files.size(directory.resolve(FileJournal.FILE));
        disk.fault = call -> {
            disk.fault = FaultyDisk.NONE;
            throw new IOException("No space left on device");
        };
        assertThatThrownBy(() -> unforced(first, "too much"))
                .hasFieldOrPropertyWithValue("reason", Reason.UNAVAILABLE)
                .hasMessageContaining("No space left on device");
        assertThat(directory.resolve(FileJournal.FILE)).hasSize(length);
        append(journal, first, "b");
        assertThat(stored()).containsExactly("1:a", "1:b");
    }

    @Test
    void aFailedForceIsNeverRetriedAndFailsEveryWriteThatWaitedForIt() {
        JournalPosition second = unforced(first, "b");
        JournalPosition third = unforced(second, "c");
        disk.fault = FaultyDisk.on(Call.SYNC, "Input/output error");
        assertThatThrownBy(() -> journal.force(second)).hasMessageContaining("Input/output error");

        disk.fault = FaultyDisk.NONE;
        assertThatThrownBy(() -> journal.force(third)).hasMessageContaining("Input/output error");
        assertThat(journal.isOpen()).isFalse();
        assertThat(stored()).containsExactly("1:a");
    }

    @Test
    void aRewriteWhoseRenameCannotBeForcedTakesNoMoreWrites() {
        disk.fault = FaultyDisk.on(Call.SYNC_DIRECTORY, "Input/output error");
        assertThatThrownBy(() -> journal.rewrite(first, out -> out.accept(entry(1, "z"))))
                .hasMessageContaining("Input/output error");
        assertThat(journal.isOpen()).isFalse();
    }

    @Test
    void aRewriteOrAnErasureThatIsRefusedLeavesTheJournalInUse() {
        JournalPosition second = unforced(first, "b");
        disk.fault = FaultyDisk.inUse(Integer.MAX_VALUE);

        assertThatThrownBy(journal::erase)
                .hasFieldOrPropertyWithValue("reason", Reason.UNAVAILABLE)
                .hasMessageContaining("Another process may have it open");
        journal.force(second);
        assertThatThrownBy(() -> journal.rewrite(second, out -> out.accept(entry(1, "z"))))
                .hasFieldOrPropertyWithValue("reason", Reason.UNAVAILABLE);
        append(journal, second, "c");

        assertThat(journal.isOpen()).isTrue();
        assertThat(stored()).containsExactly("1:a", "1:b", "1:c");
    }

    @Test
    void aRewriteWaitsForAReaderThatIsInTheWayForAMoment() {
        disk.fault = FaultyDisk.inUse(2);
        journal.rewrite(first, out -> out.accept(entry(1, "z")));

        assertThat(stored()).containsExactly("1:z");
    }

    @Test
    void aRenameThatHappensButReportsAFailureTakesNoMoreWrites() {
        disk.fault = call -> {
            if (call == Call.REPLACE) {
                new Disk().replace(directory.resolve(FileJournal.DRAFT), directory.resolve(FileJournal.FILE));
                throw new IOException("Input/output error");
            }
        };

        assertThatThrownBy(() -> journal.rewrite(first, out -> out.accept(entry(1, "z"))))
                .hasMessageContaining("Input/output error");
        assertThat(journal.isOpen()).isFalse();
    }

    @Test
    void aStormOfInterruptsFailsNoWriteAndNoRead() {
        Thread self = Thread.currentThread();
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Void> storm = CompletableFuture.runAsync(() -> {
            while (!over.get()) {
                self.interrupt();
                LockSupport.parkNanos(100_000);
            }
        });
        try {
            JournalPosition end = first;
            for (int count = 2; count < 60; count++) {
                end = append(journal, end, "x".repeat(20_000));
                assertThat(stored()).hasSize(count);
            }
        } finally {
            over.set(true);
            storm.join();
            Thread.interrupted();
        }
    }

    @Test
    void aChannelThatAnInterruptClosedIsTriedAgainThoughTheFlagIsClear() throws IOException {
        AtomicBoolean closedOnce = new AtomicBoolean();

        String result = PrivateFiles.uninterrupted(() -> {
            if (!closedOnce.getAndSet(true)) {
                throw new ClosedByInterruptException();
            }
            return "read";
        });

        assertThat(Thread.interrupted()).isTrue();
        assertThat(result).isEqualTo("read");
    }

    @Test
    void aRetractionThatFailsClosesTheJournal() {
        unforced(first, "b");
        disk.fault = FaultyDisk.on(Call.TRUNCATE, "Input/output error");
        journal.retract();
        assertThat(journal.isOpen()).isFalse();
    }

    @Test
    void aTypeOutOfRangeIsRefusedAndTakesItsWholeBatchWithIt() throws IOException {
        long length = Files.size(directory.resolve(FileJournal.FILE));
        for (int type : new int[] {-1, 128}) {
            assertThatThrownBy(() -> journal.append(first, 1, List.of(entry(1, "x".repeat(200_000)), entry(type, ""))))
                    .hasMessageContaining("from 0 to 127");
        }
        assertThat(directory.resolve(FileJournal.FILE)).hasSize(length);
    }

    @Test
    void aReaderThatSawARetractedWriteStartsAgain() {
        Journal reader = new FileJournal(disk, directory, "ada", false);
        unforced(first, "b");
        JournalPosition seen = Seen.after(reader, JournalPosition.NONE).end;
        journal.retract();
        append(journal, first, "c");

        Seen again = Seen.after(reader, seen);
        assertThat(again.restarts).isOne();
        assertThat(again.entries).containsExactly("1:a", "1:c");
    }

    @Test
    void aWriterDeletesTheDraftOfAKilledRewriteAndAReaderWritesNothing() throws IOException {
        journal.close();
        Path draft = Files.writeString(directory.resolve("journal.new"), "half");
        disk.calls();
        Seen.after(new FileJournal(disk, directory, "ada", false), JournalPosition.NONE);
        assertThat(disk.calls()).isEmpty();
        assertThat(draft).exists();

        journal = new FileJournal(disk, directory, "ada", true);
        Seen.after(journal, JournalPosition.NONE);
        assertThat(disk.calls()).containsExactly(Call.OPEN, Call.SYNC_DIRECTORY);
    }

    @Test
    void whatAKilledWriterLeftIsForcedBeforeItIsMarkedAsForced() throws IOException {
        unforced(first, "b");
        byte[] left = Files.readAllBytes(directory.resolve(FileJournal.FILE));
        journal.close();
        Files.write(directory.resolve(FileJournal.FILE), left);
        disk.calls();

        journal = new FileJournal(disk, directory, "ada", true);
        assertThat(Seen.after(journal, JournalPosition.NONE).entries).containsExactly("1:a", "1:b");
        assertThat(disk.calls()).containsSequence(Call.TRUNCATE, Call.SYNC, Call.WRITE, Call.SYNC);
    }

    @Test
    void aRetractionOfAForcedWriteForcesTheMarkBackBeforeItCuts() {
        journal.force(unforced(first, "b"));
        disk.calls();
        journal.retract();
        assertThat(disk.calls()).startsWith(Call.WRITE, Call.SYNC, Call.TRUNCATE, Call.SYNC);
        assertThat(stored()).containsExactly("1:a");
    }

    @Test
    void aRewriteForcesWhatWritersStillWaitForBeforeItStarts() {
        JournalPosition second = unforced(first, "b");
        disk.calls();
        journal.rewrite(second, out -> out.accept(entry(1, "z")));
        assertThat(disk.calls()).startsWith(Call.SYNC);
    }

    @Test
    void aTakeOverThatFailsHoldsNoFile() {
        journal.close();
        journal = new FileJournal(disk, directory, "ada", true);
        disk.fault = FaultyDisk.on(Call.SYNC_DIRECTORY, "Input/output error");
        assertThatThrownBy(() -> Seen.after(journal, JournalPosition.NONE)).hasMessageContaining("Input/output error");
    }

    private JournalPosition unforced(JournalPosition expected, String body) {
        return journal.append(expected, JournalPosition.freshId(), List.of(entry(1, body)))
                .orElseThrow();
    }

    private List<String> stored() {
        return Seen.after(new FileJournal(new Disk(), directory, "ada", false), JournalPosition.NONE).entries;
    }
}
