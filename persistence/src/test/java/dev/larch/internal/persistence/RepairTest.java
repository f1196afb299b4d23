package dev.larch.internal.persistence;

import static dev.larch.internal.persistence.Notes.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.FaultyDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest extends StoreFixture {
    private Path journal;

    @BeforeEach
    void storeThreeNotes() {
        stored(put(1, "one"), put(2, "two"), put(3, "three"));
        journal = StoreFiles.find(root, "journal");
    }

    @Test
    void aSoundSpaceNeedsNoRepair() {
        try (Store<Notes> store = open()) {
            assertThat(store.repair("ada")).isEmpty();
            assertThat(store.repair("nobody")).isEmpty();
            assertThat(store.spaces()).containsExactly("ada");
        }
    }

    @Test
    void withIntactMapsARepairLosesNothingAndKeepsTheOriginalOutsideTheStore() throws IOException {
        StoreFiles.garble(journal, "two");
        byte[] damaged = Files.readAllBytes(journal);
        assertThat(repairTo(1L, 2L, 3L)).hasBinaryContent(damaged).hasParentRaw(scratch.resolve("store.damaged"));
    }

    @Test
    void withoutMapsARepairSavesWhatIsBeforeAndAfterTheDamage() throws IOException {
        StoreFiles.garble(journal, "two");
        Files.delete(journal.resolveSibling("manifest"));
        repairTo(1L, 3L);
    }

    @Test
    void aRepairPrefersTheJournalToMapsThatLackItsLastEntries() throws IOException {
        StoreFiles.copy(root, scratch.resolve("old"));
        stored(put(4, "four"));
        root = scratch.resolve("old");
        StoreFiles.garble(Files.write(StoreFiles.find(root, "journal"), Files.readAllBytes(journal)), "two");
        repairTo(1L, 3L, 4L);
    }

    @Test
    void aRepairLeavesOutEntriesThatNeedALostOne() throws IOException {
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", Notes.erase(2), put(4, "four"));
            StoreFiles.copy(root, scratch.resolve("killed"));
        }
        root = scratch.resolve("killed");
        StoreFiles.garble(StoreFiles.find(root, "journal"), "two");
        repairTo(1L, 3L, 4L);
    }

    @Test
    void aDeletedJournalIsReportedAndWrittenAgainFromTheMaps() throws IOException {
        Files.delete(journal);
        repairTo(1L, 2L, 3L);
    }

    @Test
    void aWriterBesideASnapshotLeavesTheMapsOfADamagedJournalAlone() throws IOException {
        try (Store<Notes> reader = open(root, READING)) {
            Notes.read(reader, "ada");
            StoreFiles.garble(journal, "two");
            repairTo(1L, 2L, 3L);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJournalThatIsDeletedUnderItsWriterCostsNothing(boolean repairedByThatWriter) throws IOException {
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", put(4, "four"));
            Files.delete(journal);
            if (repairedByThatWriter) {
                assertThat(store.repair("ada")).isPresent();
            }
        }
        try (Store<Notes> store = open()) {
            assertThat(store.repair("ada").isEmpty()).isEqualTo(repairedByThatWriter);
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(1L, 2L, 3L, 4L);
        }
    }

    @Test
    void whicheverCallOfARepairFailsTheNextRepairLosesNothing() throws IOException {
        Files.write(journal, Arrays.copyOf(Files.readAllBytes(journal), 100));
        Path damaged = root;
        int failures = 0;
        for (boolean failed = true; failed; failures++) {
            root = scratch.resolve("copy" + failures);
            StoreFiles.copy(damaged, root);
            AtomicInteger callsLeft = new AtomicInteger(failures);
            disk.fault = call -> {
                if (callsLeft.getAndDecrement() <= 0) {
                    throw new IOException("Input/output error");
                }
            };
            try (Store<Notes> store = open()) {
                failed = catchThrowable(() -> store.repair("ada")) != null;
                disk.fault = FaultyDisk.NONE;
                store.repair("ada");
                assertThat(Notes.read(store, "ada")).containsOnlyKeys(1L, 2L, 3L);
            }
        }
        assertThat(failures).isGreaterThan(5);
    }

    @Test
    void aRepairWarnsIfTheMapsAreDamagedToo() throws IOException {
        StoreFiles.garble(journal, "two");
        StoreFiles.garble(StoreFiles.find(root, ".map"), "two");
        repairTo(1L, 3L);

        assertThat(warnings.lines()).anyMatch(line -> line.contains("may be garbled"));
    }

    @Test
    void aDamagedSpaceCanBeErased() throws IOException {
        StoreFiles.garble(journal, "LARCH");
        try (Store<Notes> store = open()) {
            store.erase("ada");
        }
        assertThat(root.resolve("spaces")).isEmptyDirectory();
    }

    private Path repairTo(Long... keys) {
        Path original;
        try (Store<Notes> store = open()) {
            assertThat(store.spaces()).containsExactly("ada");
            assertThat(store.check("ada")).isNotEmpty();
            assertFails(Reason.DAMAGED, () -> Notes.read(store, "ada"), "repair");
            assertFails(Reason.DAMAGED, () -> Notes.write(store, "ada", put(9, "nine")), "repair");
            Notes.write(store, "another", put(1, "one"));
            original = store.repair("ada").orElseThrow().original();
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(keys);
        }
        try (Store<Notes> store = open()) {
            assertThat(store.check("ada")).isEmpty();
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(keys);
        }
        return original;
    }
}
