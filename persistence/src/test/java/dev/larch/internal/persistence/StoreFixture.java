package dev.larch.internal.persistence;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.directory.DirectoryVolume;
import dev.larch.internal.persistence.journal.FaultyDisk;
import dev.larch.internal.persistence.space.SpaceStore;
import java.nio.file.Path;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A directory for a store of notes, on a disk that can fail. */
abstract class StoreFixture {
    static final StoreOptions WRITING = new StoreOptions(true, false, true, Duration.ofHours(1), 0);
    static final StoreOptions READING = new StoreOptions(true, true, true, Duration.ofHours(1), 0);

    @TempDir
    Path scratch;

    Path root;
    final FaultyDisk disk = new FaultyDisk();
    final Notes.Factory factory = new Notes.Factory();
    final Warnings warnings = new Warnings();

    @BeforeEach
    void nameTheStore() {
        root = scratch.resolve("store");
    }

    @AfterEach
    void stopCollectingWarnings() {
        warnings.close();
    }

    Store<Notes> open() {
        return open(root, WRITING);
    }

    Store<Notes> open(Path directory, StoreOptions options) {
        return new SpaceStore<>(new DirectoryVolume(directory, options, disk), options, factory);
    }

    /** Writes each entry by itself to the space "ada", and closes the store. */
    void stored(JournalEntry... entries) {
        try (Store<Notes> store = open()) {
            for (JournalEntry entry : entries) {
                Notes.write(store, "ada", entry);
            }
        }
        factory.applied.set(0);
    }

    static void assertFails(Reason reason, ThrowingCallable call, String... message) {
        assertThatThrownBy(call).hasFieldOrPropertyWithValue("reason", reason).hasMessageContainingAll(message);
    }
}
