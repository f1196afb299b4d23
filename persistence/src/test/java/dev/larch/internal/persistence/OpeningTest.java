package dev.larch.internal.persistence;

import static dev.larch.internal.persistence.Notes.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.StorageException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OpeningTest extends StoreFixture {
    private static final Map<Long, String> BOTH = Map.of(1L, "one", 2L, "two");

    @Test
    void aCleanOpenReplaysNothingAndReadingChangesNoFile() {
        stored(put(1, "one"), put(2, "two"));
        Map<Path, String> before = StoreFiles.contents(root);
        for (StoreOptions options : List.of(WRITING, READING, WRITING)) {
            try (Store<Notes> store = open(root, options)) {
                assertThat(Notes.read(store, "ada")).isEqualTo(BOTH);
                assertThat(store.storage()).isEqualTo("chronicle");
            }
        }
        assertThat(factory.applied).hasValue(0);
        assertThat(StoreFiles.contents(root)).isEqualTo(before);
    }

    @Test
    void theMapsOfAKilledWriterAreNotTrusted() throws IOException {
        stored(put(1, "one"));
        try (Store<Notes> store = open()) {
            Notes.write(store, "ada", put(2, "two"));
            StoreFiles.copy(root, scratch.resolve("killed"));
        }
        root = scratch.resolve("killed");
        assertRebuiltOnce();
    }

    @Test
    void deletedMapsAreRebuilt() throws IOException {
        stored(put(1, "one"), put(2, "two"));
        Files.delete(StoreFiles.find(root, ".map"));
        assertRebuiltOnce();
    }

    @Test
    void damagedMapsAreRebuilt() throws IOException {
        stored(put(1, "one"), put(2, "two"));
        StoreFiles.garble(StoreFiles.find(root, ".map"), "two");
        assertRebuiltOnce();
    }

    @Test
    void mapsThatTheJournalHasLeftBehindAreBroughtUpToDate() throws IOException {
        stored(put(1, "one"));
        Path old = scratch.resolve("old");
        StoreFiles.copy(root, old);
        stored(put(2, "two"));
        Files.write(StoreFiles.find(old, "journal"), Files.readAllBytes(StoreFiles.find(root, "journal")));
        for (StoreOptions options : List.of(READING, WRITING)) {
            try (Store<Notes> store = open(old, options)) {
                assertThat(Notes.read(store, "ada")).isEqualTo(BOTH);
                assertThat(factory.applied.getAndSet(0)).isOne();
            }
        }
    }

    @Test
    void readingMakesNoFile() {
        try (Store<Notes> store = open()) {
            assertThat(Notes.read(store, "ada")).isEmpty();
            assertThat(store.spaces()).isEmpty();
            assertThat(store.label()).isEmpty();
            store.compact("ada");
        }
        assertThat(root).doesNotExist();
    }

    @Test
    void aDirectoryOfOtherFilesOrAFileIsRefusedAndLeftAlone() throws IOException {
        Path letter = Files.writeString(Files.createDirectory(root).resolve("letter.txt"), "Dear Ada");
        assertFails(Reason.NOT_A_STORE, this::open, root.toString(), "it holds other files");
        assertFails(Reason.NOT_A_STORE, () -> open(letter, WRITING), "it is a file");
        assertThat(StoreFiles.contents(root)).isEqualTo(Map.of(letter, "Dear Ada"));
    }

    @Test
    void theRootOfAFreshFileSystemCountsAsEmpty() throws IOException {
        Files.createDirectories(root.resolve("lost+found"));
        stored(put(1, "one"));
        assertThat(root.resolve("larch.store")).hasContent("Larch store, format 2");
    }

    @Test
    void aDamagedStoreFileIsNamedAndKeepsNoSpaceFromBeingRead() throws IOException {
        stored(put(1, "one"));
        StoreFiles.garble(root.resolve("larch.store"), "format");
        try (Store<Notes> store = open()) {
            assertThat(store.faults()).singleElement().asString().contains("larch.store is damaged");
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(1L);
        }
    }

    @Test
    void theLabelIsKept() {
        try (Store<Notes> store = open()) {
            store.label("a model\nof 384 ✓");
        }
        try (Store<Notes> store = open(root, READING)) {
            assertThat(store.label()).isEqualTo("a model\nof 384 ✓");
            assertFails(Reason.READ_ONLY, () -> store.label("other"), "read-only");
        }
    }

    @Test
    void aClosedStoreRefusesCalls() {
        Store<Notes> store = open();
        store.close();
        assertThatThrownBy(() -> Notes.read(store, "ada")).hasMessage("The store is closed");
        assertThatThrownBy(() -> Notes.write(store, "ada", put(1, "one"))).hasMessage("The store is closed");
    }

    @Test
    void spacesAreClosedToMakeRoomAndComeBackWithoutAReplay() {
        try (Store<Notes> store = open()) {
            for (int i = 0; i < 140; i++) {
                Notes.write(store, "space " + i, put(1, "note " + i));
            }
            assertThat(disk.openFiles()).isBetween(128, 140);
            assertThat(Notes.read(store, "space 0")).containsValue("note 0");
            assertThat(factory.applied).hasValue(140);
        }
        assertThat(disk.openFiles()).isZero();
    }

    private void assertRebuiltOnce() {
        for (int replayed : new int[] {2, 0}) {
            factory.applied.set(0);
            try (Store<Notes> store = open()) {
                assertThat(Notes.read(store, "ada")).isEqualTo(BOTH);
            }
            assertThat(factory.applied).hasValue(replayed);
        }
        assertThat(StoreFiles.holding(root, "two")).hasSize(2);
    }
}
