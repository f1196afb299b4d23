package dev.larch.internal.persistence;

import static dev.larch.internal.persistence.Notes.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.FaultyDisk;
import dev.larch.internal.persistence.journal.FaultyDisk.Call;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailingDiskTest extends StoreFixture {
    /** A write that fails while the disk goes on failing cannot be taken back, so it may be there afterwards. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whicheverCallFailsNothingAcknowledgedIsLostAndWritesWorkAgain(boolean keepsFailing) {
        int failures = 0;
        for (boolean failed = true; failed; failures++) {
            root = scratch.resolve("store" + failures);
            AtomicInteger callsLeft = new AtomicInteger(failures);
            disk.fault = call -> {
                int left = callsLeft.getAndDecrement();
                if (left == 0 || (left < 0 && keepsFailing)) {
                    throw new IOException("Input/output error");
                }
            };
            Map<Long, String> model = new HashMap<>();
            try (Store<Notes> store = open()) {
                failed = fails(store, model);
                disk.fault = FaultyDisk.NONE;
                if (keepsFailing) {
                    assertThat(Notes.read(store, "ada")).containsAllEntriesOf(model);
                    model.putAll(Notes.read(store, "ada"));
                }
                write(store, model, 9);
                assertThat(Notes.read(store, "ada")).isEqualTo(model);
            }
            try (Store<Notes> store = open()) {
                assertThat(Notes.read(store, "ada")).isEqualTo(model);
                assertThat(store.check("ada")).isEmpty();
            }
            assertThat(disk.openFiles()).isZero();
        }
        assertThat(failures).isGreaterThan(20);
    }

    private static boolean fails(Store<Notes> store, Map<Long, String> model) {
        try {
            write(store, model, 1);
            write(store, model, 2);
            store.compact("ada");
            write(store, model, 3);
            return false;
        } catch (StorageException e) {
            assertThat(e.reason()).isEqualTo(Reason.UNAVAILABLE);
            assertThat(e).hasMessageContaining("Input/output error");
            return true;
        }
    }

    private static void write(Store<Notes> store, Map<Long, String> model, long key) {
        Notes.write(store, "ada", put(key, "note " + key));
        model.put(key, "note " + key);
    }

    @Test
    void aJournalThatAnotherProcessHoldsOpenStaysUsableUntilItCanBeReplacedAndDeleted() {
        stored(put(1, "one"));
        try (Store<Notes> store = open()) {
            disk.fault = FaultyDisk.inUse(Integer.MAX_VALUE);
            assertFails(Reason.UNAVAILABLE, () -> store.compact("ada"), "Another process");
            Notes.write(store, "ada", put(2, "two"));
            assertFails(Reason.UNAVAILABLE, () -> store.erase("ada"), "Another process");
            Notes.write(store, "ada", put(3, "three"));
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(1L, 2L, 3L);
            assertThat(store.check("ada")).isEmpty();

            disk.fault = FaultyDisk.NONE;
            store.compact("ada");
            store.erase("ada");
        }
        assertThat(root.resolve("spaces")).isEmptyDirectory();
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void writesGoOnAfterACompactionThatFailedOnceItsFileWasInPlace() {
        stored(put(1, "one"));
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", put(2, "two"));
            disk.fault = call -> {
                if (call == Call.SYNC_DIRECTORY) {
                    throw new OutOfMemoryError("Java heap space");
                }
            };
            assertThatThrownBy(() -> store.compact("ada")).isInstanceOf(OutOfMemoryError.class);
            disk.fault = FaultyDisk.NONE;
            Notes.write(store, "ada", put(3, "three"));
        }
        try (Store<Notes> store = open()) {
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(1L, 2L, 3L);
            assertThat(store.check("ada")).isEmpty();
        }
    }

    @Test
    void aFullDiskCanBeReadAndErased() {
        stored(put(1, "one"));
        disk.fault = FaultyDisk.FULL;
        try (Store<Notes> store = open()) {
            assertFails(Reason.UNAVAILABLE, () -> Notes.write(store, "ada", put(2, "two")), "No space left");
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(1L);
            store.erase("ada");
            assertThat(store.spaces()).isEmpty();
        }
    }

    @Test
    void aDiskThatRefusesWritesSaysWhatHelps() {
        disk.fault = call -> {
            throw new AccessDeniedException("journal");
        };
        try (Store<Notes> store = open()) {
            assertFails(Reason.READ_ONLY, () -> Notes.write(store, "ada", put(1, "one")), "permissions");
            assertThat(Notes.read(store, "ada")).isEmpty();
            disk.fault = FaultyDisk.NONE;
            Notes.write(store, "ada", put(2, "two"));
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(2L);
        }
    }

    @Test
    void aPurgeThatFindsNoRoomFailsTheCloseAndIsDoneByTheNextWriter() {
        stored(put(1, "secret"), put(2, "two"));
        Store<Notes> full = open();
        Notes.write(full, "ada", Notes.erase(1));
        disk.fault = FaultyDisk.FULL;
        assertFails(Reason.UNAVAILABLE, full::close, "No space left");

        disk.fault = FaultyDisk.NONE;
        open().close();
        assertThat(StoreFiles.holding(root, "secret")).isEmpty();
        assertThat(StoreFiles.holding(root, "two")).isNotEmpty();
    }

    @Test
    void aCopyThatRunsOutOfRoomDoesNotPassForAWholeOne() {
        stored(put(1, "one"));
        disk.fault = FaultyDisk.FULL;
        try (Store<Notes> store = open();
                Store<Notes> copy = open(scratch.resolve("copy"), WRITING)) {
            assertFails(Reason.UNAVAILABLE, () -> store.copyTo(copy), "No space left");
            assertFails(Reason.DAMAGED, copy::label, "has not finished");
        }
    }

    @Test
    void aWriteThatCannotBeAppliedIsTakenBackWithItsWholeBatch() {
        stored(put(1, "one"));
        JournalEntry poison = new JournalEntry(Notes.POISON, put(3, "three").body());
        for (int session = 0; session < 2; session++) {
            try (Store<Notes> store = open()) {
                assertThatThrownBy(() -> Notes.write(store, "ada", put(2, "two"), poison))
                        .hasMessage("poison");
                assertThatThrownBy(() -> Notes.write(store, "new", poison)).hasMessage("poison");
                assertThat(Notes.read(store, "ada")).containsOnlyKeys(1L);
                assertThat(store.spaces()).containsExactly("ada");
            }
        }
    }

    @Test
    void anInterruptInTheMiddleOfAWriteHarmsNothingAndStaysSet() {
        disk.fault = call -> Thread.currentThread().interrupt();
        try (Store<Notes> store = open()) {
            for (long key = 0; key < 3; key++) {
                Notes.write(store, "ada", put(key, "x".repeat(100_000)));
                assertFails(Reason.INTERRUPTED, () -> store.compact("ada"), "interrupted");
                assertThat(Thread.interrupted()).isTrue();
                store.compact("ada");
                assertThat(Thread.interrupted()).isTrue();
            }
            Thread.currentThread().interrupt();
        }
        factory.applied.set(0);
        for (StoreOptions options : new StoreOptions[] {READING, WRITING}) {
            try (Store<Notes> store = open(root, options)) {
                assertThat(Notes.read(store, "ada")).hasSize(3);
            }
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(factory.applied).hasValue(0);
        assertThat(warnings.lines()).isEmpty();
    }

    @Test
    void aWriteIsForcedBeforeItReturnsUnlessThatWasTurnedOff() throws InterruptedException {
        stored(put(1, "one"));
        Thread writer = Thread.currentThread();
        Semaphore byWriter = new Semaphore(0);
        Semaphore inBackground = new Semaphore(0);
        disk.fault = call ->
                (Thread.currentThread().equals(writer) ? byWriter : inBackground).release(call == Call.SYNC ? 1 : 0);
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", put(2, "two"));
            assertThat(byWriter.drainPermits()).isOne();
        }
        try (Store<Notes> store = open(root, new StoreOptions(false, false, true, Duration.ofHours(1), 0))) {
            Notes.write(store, "ada", put(3, "three"));
            assertThat(inBackground.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
            assertThat(byWriter.drainPermits()).isZero();
        }
    }
}
