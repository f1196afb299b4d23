package dev.larch.internal.persistence;

import static dev.larch.internal.persistence.Notes.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.larch.internal.persistence.journal.FaultyDisk;
import dev.larch.internal.persistence.journal.FaultyDisk.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest extends StoreFixture {
    /** The overwrites' file (open, write, force, directory), the mark (write, force, length), the edit and its force. */
    private static final int CALLS_OF_A_PURGE = 9;

    @BeforeEach
    void storeASecret() {
        stored(put(1, "secret"), put(2, "public"));
        assertThat(StoreFiles.holding(root, "secret")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void closingPurgesByRedactionOrElseByCompaction(boolean redacts) {
        factory.redacts = redacts;
        stored(Notes.erase(1));
        assertPurged();
        assertThat(disk.calls().stream().filter(Call.REPLACE::equals)).hasSize(redacts ? 1 : 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPurgeThatIsKilledOrRefusedAtAnyCallIsFinishedLater(boolean killed) throws IOException {
        Path original = root;
        for (int call = 0; call < CALLS_OF_A_PURGE; call++) {
            root = scratch.resolve("store" + call);
            Path copy = scratch.resolve("killed" + call);
            StoreFiles.copy(original, root);
            Store<Notes> store = open();
            Notes.write(store, "ada", Notes.erase(1));
            AtomicInteger calls = new AtomicInteger();
            int fatal = call;
            disk.fault = any -> {
                if (calls.getAndIncrement() == fatal) {
                    StoreFiles.copy(root, copy);
                    if (!killed) {
                        throw new IOException("Input/output error");
                    }
                }
            };
            store.close();
            disk.fault = FaultyDisk.NONE;
            assertThat(calls).hasValueGreaterThan(call);
            root = killed ? copy : root;

            try (Store<Notes> snapshot = open(root, READING)) {
                assertThat(snapshot.check("ada")).isEmpty();
                assertThat(Notes.read(snapshot, "ada")).containsOnlyKeys(2L);
            }
            open().close();
            assertPurged();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPurgeThatRunsOutOfMemoryAtAnyCallHoldsUpNoLaterWriteOrPurge(boolean loadedAgain) throws IOException {
        Path original = root;
        for (int call = 0; call < CALLS_OF_A_PURGE; call++) {
            root = scratch.resolve("store" + call);
            StoreFiles.copy(original, root);
            try (Store<Notes> store = open(root, new StoreOptions(true, false, true, Duration.ZERO, 0))) {
                AtomicInteger callsLeft = new AtomicInteger(call);
                factory.purges.drainPermits();
                disk.fault = any -> {
                    if (factory.purges.availablePermits() > 0 && callsLeft.getAndDecrement() == 0) {
                        throw new OutOfMemoryError("Java heap space");
                    }
                };
                // Which thread meets the error is a race between the write and the store's own purge.
                var unused = catchThrowable(() -> Notes.write(store, "ada", Notes.erase(1)));
                assertThat(callsLeft).hasValueLessThan(0);
                if (loadedAgain) {
                    assertThatThrownBy(() -> store.derive("ada", notes -> {
                                throw new IllegalStateException("dropped");
                            }))
                            .hasMessage("dropped");
                }
                Notes.write(store, "ada", put(3, "another secret"), Notes.erase(3));
                assertThat(Notes.read(store, "ada")).containsOnlyKeys(2L);
            }
            assertPurged();
        }
    }

    @Test
    void aJournalThatWasDamagedUnderItsWriterIsPurgedFromMemory() throws IOException {
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", Notes.erase(1));
            StoreFiles.garble(StoreFiles.find(root, "journal"), "sec");
        }
        assertPurged();
        assertThat(StoreFiles.holding(root, "???ret")).isEmpty();
    }

    @Test
    void aCallOnAnotherSpaceDoesNotWaitForThePurgeThatMakesRoomForIt() {
        Thread caller = Thread.currentThread();
        Semaphore callsReturned = new Semaphore(0);
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", Notes.erase(1));
            disk.fault = call -> {
                assertThat(Thread.currentThread()).isNotSameAs(caller);
                callsReturned.acquireUninterruptibly();
            };
            for (int i = 0; i < 130; i++) {
                Notes.read(store, "space " + i);
            }
            factory.purges.acquireUninterruptibly();
            disk.fault = FaultyDisk.NONE;
            callsReturned.release(1000);
        }
        assertPurged();
    }

    @Test
    void aStoreThatStaysOpenPurgesByItself() throws InterruptedException {
        try (Store<Notes> store = open(root, new StoreOptions(true, false, true, Duration.ofMillis(2), 0))) {
            Notes.write(store, "ada", Notes.erase(1));
            assertThat(factory.purges.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
            store.derive("ada", afterThePurge -> {});
            assertPurged();
        }
    }

    @Test
    void thePurgeOfAKilledProcessIsDoneByTheNextWriterOfAnySpace() throws IOException {
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", Notes.erase(1));
            StoreFiles.copy(root, scratch.resolve("killed"));
        }
        root = scratch.resolve("killed");
        open(root, READING).close();
        assertThat(StoreFiles.holding(root, "secret")).isNotEmpty();
        open().close();
        assertPurged();
    }

    @Test
    void aReaderBecomesTheWriterToFinishAPurgeThatAnotherGaveUp() {
        Store<Notes> failing = open();
        Notes.write(failing, "ada", Notes.erase(1));
        try (Store<Notes> survivor = open()) {
            assertThat(Notes.read(survivor, "ada")).containsOnlyKeys(2L);
            disk.fault = FaultyDisk.FULL;
            assertFails(StorageException.Reason.UNAVAILABLE, failing::close, "No space");
            disk.fault = FaultyDisk.NONE;
        }
        assertPurged();
    }

    @Test
    void aSnapshotThatIsOpenHoldsUpNoPurgeAndSeesIt() {
        try (Store<Notes> reader = open(root, READING)) {
            reader.read("ada", Notes::all);
            stored(Notes.erase(1));
            assertPurged();
            assertThat(Notes.read(reader, "ada")).containsOnlyKeys(2L);
        }
    }

    @Test
    void aCopyHoldsNothingThatWasErasedButNotYetPurged() {
        try (Store<Notes> store = open();
                Store<Notes> copy = open(scratch.resolve("copy"), WRITING)) {
            Notes.write(store, "ada", Notes.erase(1));
            store.copyTo(copy);
        }
        root = scratch.resolve("copy");
        assertPurged();
    }

    @Test
    void anErasedSpaceLeavesNotEvenItsDirectory() {
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", Notes.erase(1));
            store.erase("ada");
        }
        assertThat(root.resolve("spaces")).isEmptyDirectory();
        assertThat(root.resolve("unpurged")).isEmptyDirectory();
    }

    @Test
    void backgroundWorkThatOutlivesAnErasureLeavesNothingThatLooksLikeALostJournal() throws IOException {
        try (Store<Notes> store = open()) {
            store.erase("ada");
            Notes.write(store, "ada");
            store.derive("ada", notes -> notes.nodes().put(7, new byte[1]));
            StoreFiles.copy(root, scratch.resolve("killed"));
        }
        try (Store<Notes> store = open(scratch.resolve("killed"), WRITING)) {
            assertThat(store.check("ada")).isEmpty();
            assertThat(store.spaces()).isEmpty();
        }
    }

    @Test
    void anErasureThatWasCutShortIsFinishedByTheNextWriter() throws IOException {
        Path journal = StoreFiles.find(root, "journal");
        Files.createFile(Files.createDirectory(root.resolve("unpurged"))
                .resolve(journal.getParent().getFileName()));
        for (Path file : StoreFiles.contents(journal.getParent()).keySet()) {
            Files.delete(file);
        }
        open().close();
        assertThat(root.resolve("spaces")).isEmptyDirectory();
    }

    private void assertPurged() {
        assertThat(StoreFiles.holding(root, "secret")).isEmpty();
        assertThat(StoreFiles.holding(root, "public")).hasSize(2);
        assertThat(StoreFiles.contents(root).keySet())
                .noneMatch(file -> file.getParent().endsWith("unpurged"));
    }
}
