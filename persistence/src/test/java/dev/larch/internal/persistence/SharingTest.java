package dev.larch.internal.persistence;

import static dev.larch.internal.persistence.Notes.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.StorageException.Reason;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SharingTest extends StoreFixture {
    @Test
    void aSecondWriterReadsASnapshotAndWritesOnceTheFirstHasClosed() {
        try (Store<Notes> second = open()) {
            try (Store<Notes> first = open()) {
                Notes.write(first, "ada", put(1, "one"));
                String holder = "process " + ProcessHandle.current().pid();
                assertFails(Reason.LOCKED, () -> Notes.write(second, "ada", put(2, "two")), holder);
                assertFails(Reason.LOCKED, () -> second.erase("ada"), holder);
                assertThat(Notes.read(second, "ada")).containsOnlyKeys(1L);
                Notes.write(second, "another", put(1, "one"));
            }
            Notes.write(second, "ada", put(3, "three"));
            assertThat(Notes.read(second, "ada")).containsOnlyKeys(1L, 3L);
        }
    }

    @Test
    void aWriterLeavesTheMapsThatASnapshotIsReadingAsTheyAre() {
        stored(put(1, "one"));
        try (Store<Notes> reader = open(root, READING)) {
            Map<Long, String> seen = reader.read("ada", notes -> {
                stored(put(1, "uno"));
                return notes.all();
            });
            assertThat(seen).containsValue("one");
            assertThat(Notes.read(reader, "ada")).containsValue("uno");
        }
    }

    @Test
    void readersGoOnWhileASpaceIsRewritten() {
        stored(put(1, "one"));
        try (Store<Notes> store = open()) {
            store.rewrite("ada", (notes, out) -> {
                out.accept(put(2, "two"));
                assertThat(CompletableFuture.supplyAsync(() -> Notes.read(store, "ada"))
                                .join())
                        .containsOnlyKeys(1L);
            });
            assertThat(Notes.read(store, "ada")).containsOnlyKeys(2L);
        }
    }

    @Test
    void aWriteFromInsideAReadIsRefusedRatherThanLeftToHang() {
        try (Store<Notes> store = open()) {
            assertThatThrownBy(() ->
                            store.read("ada", notes -> store.write("ada", same -> new WritePlan<>(List.of(), 0))))
                    .hasMessageContaining("inside a read");
        }
    }
}
