package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.persistence.Notes;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.replica.ReplicaStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A replica's local files: when they are reused, and when they have to go. */
class CacheIT {
    private static final String SECRET = "a secret to forget";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @RegisterExtension
    final Sandbox elsewhere = new Sandbox();

    @TempDir
    Path here;

    @TempDir
    Path there;

    private final Notes.Factory counts = new Notes.Factory();

    private Store<Notes> writerOfSecret() {
        Store<Notes> writer = sandbox.store(there);
        Notes.write(writer, "ada", Notes.put(1, SECRET), Notes.put(2, "kept"));
        return writer;
    }

    private void cacheAndStop() {
        try (Store<Notes> replica = sandbox.store(here)) {
            Notes.read(replica, "ada");
        }
        assertThat(Disks.hold(here, SECRET)).isTrue();
    }

    @Test
    void aRestartedReplicaAppliesOnlyWhatItMissedEvenIfItOnlyReads() {
        Store<Notes> writer = writerOfSecret();
        for (int start = 0; start < 3; start++) {
            try (Store<Notes> replica = sandbox.store(here, Sandbox.READING, counts)) {
                assertThat(Notes.read(replica, "ada")).hasSize(2 + start);
            }
            Notes.write(writer, "ada", Notes.put(3 + start, "more"));
        }
        assertThat(counts.applied).hasValue(4);
    }

    @Test
    void aCacheOfAnotherDatabaseIsDeletedAndNeverServed() {
        writerOfSecret();
        cacheAndStop();
        Notes.write(elsewhere.store(there.resolve("other")), "ada", Notes.put(1, "x"), Notes.put(2, "y"));

        Store<Notes> moved = elsewhere.store(here);
        assertThat(Disks.hold(here, SECRET)).isFalse();
        assertThat(Notes.read(moved, "ada").values()).containsExactly("x", "y");
    }

    @Test
    void aReplicaThatWasDownPurgesAsItStartsEvenBeforeTheRowsAreGone() {
        Store<Notes> writer = writerOfSecret();
        cacheAndStop();
        Notes.write(writer, "ada", Notes.erase(1));
        assertThat(sandbox.rowsHold(SECRET)).isTrue();

        sandbox.store(here);
        assertThat(Disks.hold(here, SECRET)).isFalse();
    }

    @Test
    void aSweepPurgesCopiesThatAreClosedOrIdleAndLeavesTheOthers() {
        Store<Notes> writer = writerOfSecret();
        cacheAndStop();
        ReplicaStore<Notes> replica = sandbox.store(here, Sandbox.WRITING, counts);
        Notes.write(writer, "bob", Notes.put(1, SECRET));
        Notes.write(writer, "cy", Notes.put(1, "untouched"));
        List.of("bob", "cy").forEach(space -> Notes.read(replica, space));
        Notes.write(writer, "cy", Notes.put(2, "later"));

        Notes.write(writer, "ada", Notes.erase(1));
        writer.compact("ada");
        writer.erase("bob");
        replica.sweep();

        assertThat(sandbox.rowsHold(SECRET)).isFalse();
        assertThat(Disks.hold(here, SECRET)).isFalse();
        assertThat(here.resolve("spaces").toFile().list())
                .singleElement()
                .asString()
                .startsWith("cy-");
        assertThat(Notes.read(replica, "cy")).hasSize(2);
        assertThat(counts.applied).hasValue(3);
    }

    @Test
    void afterARedactionAnIdleCopyCatchesUpAndAClosedOneIsDeleted() {
        Store<Notes> writer = writerOfSecret();
        cacheAndStop();
        Notes.write(writer, "bob", Notes.put(1, SECRET), Notes.put(2, "kept"));
        ReplicaStore<Notes> replica = sandbox.store(here, Sandbox.WRITING, counts);
        Notes.read(replica, "bob");

        List.of("ada", "bob").forEach(space -> Notes.write(writer, space, Notes.erase(1)));
        writer.close();
        assertThat(sandbox.sql("SELECT unpurged_since FROM larch_spaces")).containsOnlyNulls();
        assertThat(sandbox.rowsHold(SECRET)).isFalse();
        assertThat(Disks.hold(there, SECRET)).isFalse();
        replica.sweep();

        assertThat(Disks.hold(here, SECRET)).isFalse();
        assertThat(Notes.read(replica, "bob")).containsOnlyKeys(2L);
        assertThat(counts.applied).as("two notes, the erasure and the mark").hasValue(4);
    }

    @Test
    void erasingASpaceLeavesNoRowInAnyTable() {
        writerOfSecret().erase("ada");
        assertThat(sandbox.sql("SELECT space FROM larch_spaces UNION SELECT space FROM larch_entries"
                        + " UNION SELECT space FROM larch_receipts"))
                .isEmpty();
    }

    @Test
    void anotherReplicaPurgesForOneThatNeverDoes() {
        Notes.write(writerOfSecret(), "ada", Notes.erase(1));

        sandbox.store(here, new StoreOptions(true, false, true, Duration.ofMillis(400), Long.MAX_VALUE), counts);
        Disks.eventually("the rows were deleted", () -> !sandbox.rowsHold(SECRET));
        assertThat(sandbox.sql("SELECT unpurged_since FROM larch_spaces")).containsOnlyNulls();
    }

    @Test
    void theCacheKeepsToItsLimitByDroppingWhatWasUsedLongestAgo() {
        long limit = 500_000;
        StoreOptions small = new StoreOptions(true, false, true, Duration.ofHours(1), limit);
        Store<Notes> store = sandbox.store(here, small, counts);
        for (int i = 0; i < 20; i++) {
            Notes.write(store, "space " + i, Notes.put(i, "x".repeat(20_000)));
            Notes.read(store, "space 0");
            Disks.eventually("there was room", () -> Disks.bytes(here) <= limit);
            assertThat(Disks.bytes(here)).isGreaterThan(20_000L);
        }
        assertThat(counts.applied).hasValue(20);

        Notes.write(store, "large", Notes.put(0, "x".repeat(2 * (int) limit)));
        assertThat(Notes.read(store, "large")).hasSize(1);
        assertThat(counts.applied).hasValue(21);
        assertThat(Notes.read(store, "space 1")).containsOnlyKeys(1L);
        Disks.eventually("the large copy went", () -> Disks.bytes(here) <= limit);
    }

    @Test
    void twoStoresCanShareOneCacheDirectory() {
        Store<Notes> first = sandbox.store(here);
        Store<Notes> second = sandbox.store(here);
        Notes.write(first, "ada", Notes.put(1, "a"));
        Notes.write(second, "ada", Notes.put(2, "b"));
        second.close();

        assertThat(Notes.read(first, "ada").values()).containsExactly("a", "b");
        first.close();
        assertThat(Notes.read(sandbox.store(here, Sandbox.WRITING, counts), "ada"))
                .hasSize(2);
        assertThat(counts.applied).hasValue(0);
    }

    @Test
    void readsGoOnWhileTheirOwnReplicaCompacts() {
        Store<Notes> store = writerOfSecret();
        store.rewrite("ada", (notes, out) -> {
            assertThat(CompletableFuture.supplyAsync(() -> Notes.read(store, "ada")))
                    .succeedsWithin(Sandbox.TIMEOUT)
                    .isEqualTo(notes.all());
            notes.checkpoint(out);
        });
    }
}
