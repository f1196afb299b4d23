package dev.larch.bench.speed.engine;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.bench.speed.sample.Split;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A store on Chronicle maps in a temporary folder, with one space for a split's memories. */
public final class SampleStore implements AutoCloseable {
    private static final int BATCH = 1000;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final Scratch folder = Scratch.create();
    private final Split split;
    private final Larch.Builder settings;
    private Larch larch;
    private int stored;
    private @Nullable Memory lent;

    /** Fails whatever would count an embedder's time as the engine's. */
    private record NoEmbedder(String id, int dimensions) implements Embedder {
        @Override
        public List<float[]> embed(List<String> texts) {
            throw new IllegalStateException("This benchmark brings its own vectors, but was asked to embed");
        }
    }

    public SampleStore(Split split, boolean forceWrites) {
        this(split, Larch.builder().forceWrites(forceWrites));
    }

    private SampleStore(Split split, Larch.Builder builder) {
        this.split = split;
        settings = builder.embedder(new NoEmbedder("none", split.sample().dimensions()))
                .requireOffHeap(true)
                .purgeDelay(Duration.ofDays(1));
        larch = settings.open(folder.path());
    }

    /** One that evicts past the split's size. It does not force writes, whose time would be the disk's. */
    public static SampleStore limited(Split split) {
        return new SampleStore(split, Larch.builder().forceWrites(false).sizeLimit(split.size()));
    }

    Split split() {
        return split;
    }

    public MemorySpace space() {
        return larch.space("bench");
    }

    /** How many memories were ever stored, which is the index of the next. */
    public int stored() {
        return stored;
    }

    /** Stores the next memories in batches, and waits for their summaries. */
    public SampleStore fillTo(int size) {
        while (stored < size) {
            int from = stored;
            stored = Math.min(size, from + BATCH);
            space().rememberAll(IntStream.range(from, stored)
                    .mapToObj(split::memory)
                    .toList());
        }
        space().awaitSummaries();
        return this;
    }

    /** The index of a memory in a full store, far from those of the calls before. */
    int spread(int call) {
        return stored - split.size() + (int) (call * GOLDEN_RATIO % 1 * split.size());
    }

    /** A stored memory that the caller may change or forget. It is put back at the next call of this or {@link #next}. */
    Memory lend(int index) {
        putBack();
        lent = split.memory(index);
        return lent;
    }

    private void putBack() {
        if (lent != null) {
            space().get(lent.id()).ifPresent(changed -> space().forget(changed.id()));
            space().remember(lent);
            lent = null;
        }
    }

    /** The next memory, for the caller to store. */
    Memory next() {
        putBack();
        return split.memory(stored++);
    }

    /** Stores the next memory alone, and returns the nanoseconds that the engine took. */
    public long storeNext() {
        Memory memory = next();
        long start = System.nanoTime();
        space().remember(memory);
        return System.nanoTime() - start;
    }

    /** Closes the store and keeps its files. */
    public void shut() {
        larch.close();
    }

    /** Leaves a shut store nothing but its journal, which is all that counts after a crash. */
    public void discardMaps() {
        Path spaces = folder.path().resolve("spaces");
        int deleted = folder.delete(file -> file.startsWith(spaces)
                && Files.isRegularFile(file)
                && !file.getFileName().toString().equals("journal"));
        if (deleted == 0) {
            throw new IllegalStateException("Found no maps to discard in " + spaces);
        }
    }

    /** Opens a shut store and recalls from it, since a space is loaded on first use. */
    public int reopen() {
        larch = settings.open(folder.path());
        int hits = space().recall(split.query(0).build()).hits().size();
        if (hits == 0) {
            throw new IllegalStateException("The store recalls nothing after opening again");
        }
        return hits;
    }

    @Override
    public void close() {
        try (folder) {
            larch.close();
        }
    }
}
