package dev.larch.internal.persistence;

import static dev.larch.internal.persistence.Notes.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.persistence.journal.FaultyDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PurgeTest extends StoreFixture {
    @BeforeEach
    void storeASecret() {
        stored(put(1, "secret"), put(2, "public"));
        assertThat(StoreFiles.holding(root, "secret")).hasSize(2);
    }

    @Test
    void closingPurges() {
        stored(Notes.erase(1));
        assertPurged();
    }

    @Test
    void aStoreThatStaysOpenPurgesByItself() throws InterruptedException {
        try (Store<Notes> store = open(root, new StoreOptions(true, false, true, Duration.ofMillis(2), 0))) {
            Notes.write(store, "ada", Notes.erase(1));
            assertThat(factory.checkpoints.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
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
