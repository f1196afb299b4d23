package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Scratch;
import dev.larch.bench.speed.sample.Split;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.Stores;
import dev.larch.internal.persistence.WritePlan;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Reads and overwrites of random nodes in Chronicle maps, under the space's lock, as the engine makes them. */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class ChronicleBenchmark extends Suite {
    private static final String SPACE = "bench";
    private static final int DISTINCT_VALUES = 256;

    private final byte[][] values = new byte[DISTINCT_VALUES][];
    private Scratch folder;
    private Store<Bare> store;

    /** A state that is nothing but its node store. */
    private record Bare(NodeStore nodes) implements dev.larch.internal.persistence.State {
        @Override
        public void apply(JournalEntry entry) {}

        @Override
        public void settle() {}

        @Override
        public void save(NodeStore index) {}

        @Override
        public void checkpoint(Consumer<JournalEntry> journal) {}

        @Override
        public boolean erases(int entryType) {
            return false;
        }
    }

    private static final class Opener implements dev.larch.internal.persistence.State.Factory<Bare> {
        @Override
        public Bare create(String space, NodeStore nodes) {
            return new Bare(nodes);
        }

        @Override
        public Bare restore(String space, NodeStore nodes, NodeStore index) {
            return new Bare(nodes);
        }
    }

    @Setup
    public void fill() {
        Split split = Split.open(texts, DISTINCT_VALUES, dimensions);
        for (int i = 0; i < values.length; i++) {
            values[i] = new byte[dimensions * Float.BYTES];
            ByteBuffer.wrap(values[i]).asFloatBuffer().put(split.vector(i));
        }
        folder = Scratch.create();
        store = Stores.open(folder.path(), new StoreOptions(false, false, true, Duration.ofDays(1), 0), new Opener());
        // A space has no maps until its first write.
        store.write(SPACE, state -> new WritePlan<>(List.of(new JournalEntry(1, new byte[1])), true));
        store.derive(SPACE, state -> {
            for (int key = 0; key < size; key++) {
                state.nodes().put(key, values[key % values.length]);
            }
        });
    }

    @TearDown
    public void close() {
        store.close();
        folder.close();
    }

    @Benchmark
    public byte[] read() {
        int key = ThreadLocalRandom.current().nextInt(size);
        return store.read(SPACE, state -> Objects.requireNonNull(state.nodes().get(key)));
    }

    @Benchmark
    public void write() {
        int key = ThreadLocalRandom.current().nextInt(size);
        byte[] value = values[ThreadLocalRandom.current().nextInt(values.length)];
        store.derive(SPACE, state -> state.nodes().put(key, value));
    }
}
