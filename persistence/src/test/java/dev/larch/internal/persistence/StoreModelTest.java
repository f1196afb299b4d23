package dev.larch.internal.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random operations on a store, against plain maps. */
class StoreModelTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void aDirectoryStoreAndAReaderBesideItAgreeWithTheModel(long seed) {
        Random random = new Random(seed);
        Map<String, Map<Long, String>> model = new TreeMap<>();
        StoreOptions writing = new StoreOptions(seed != 1, false, true, Duration.ofHours(1), 0);
        StoreOptions reading = new StoreOptions(true, true, true, Duration.ofHours(1), 0);
        for (int session = 0; session < 4; session++) {
            try (Store<Notes> reader = Stores.open(directory, reading, new Notes.Factory());
                    Store<Notes> store = Stores.open(directory, writing, new Notes.Factory())) {
                for (int i = 0; i < 40; i++) {
                    String space = "space " + random.nextInt(3);
                    if (random.nextInt(4) == 0) {
                        assertThat(Notes.read(reader, space)).isEqualTo(model.getOrDefault(space, Map.of()));
                    }
                    step(store, space, model, random);
                }
            }
        }
    }

    @Test
    void aStoreInMemoryAgreesWithTheModel() {
        Random random = new Random(4);
        Map<String, Map<Long, String>> model = new TreeMap<>();
        try (Store<Notes> store = Stores.inMemory(new Notes.Factory())) {
            for (int i = 0; i < 300; i++) {
                step(store, "space " + random.nextInt(3), model, random);
            }
        }
    }

    private static void step(Store<Notes> store, String space, Map<String, Map<Long, String>> model, Random random) {
        long key = random.nextInt(30);
        int choice = random.nextInt(40);
        if (choice == 0) {
            store.erase(space);
            model.remove(space);
        } else if (choice < 3) {
            store.compact(space);
        } else if (choice < 12 && model.getOrDefault(space, Map.of()).containsKey(key)) {
            Notes.write(store, space, Notes.erase(key));
            model.get(space).remove(key);
        } else {
            String text = Long.toString(random.nextLong()).repeat(1 << random.nextInt(12));
            Notes.write(store, space, Notes.put(key, text));
            model.computeIfAbsent(space, name -> new TreeMap<>()).put(key, text);
        }
        assertThat(Notes.read(store, space)).isEqualTo(model.getOrDefault(space, Map.of()));
        assertThat(store.spaces()).containsExactlyElementsOf(model.keySet());
        assertThat(store.check(space)).isEmpty();
    }
}
