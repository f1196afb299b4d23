package dev.larch.importers.input;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stores an input in batches while another thread reads ahead. A batch of a live input is whatever has come, so that
 * one line is acknowledged at once and a flood still shares its writes to disk.
 */
public final class BatchWriter {
    private static final int MEMORIES = 512;

    /** The text and bytes that may wait, in units of 1,024. */
    private static final int ROOM = 8_192;

    public interface Listener {
        void stored(List<Memory> batch, long done);
    }

    /** A memory, or with none, the input's end. */
    private record Item(String space, @Nullable Memory memory, int weight) {}

    private final Function<String, MemorySpace> named;
    private final boolean live;
    private final Listener listener;
    private final BlockingQueue<Item> queue = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(ROOM);
    private final CompletableFuture<Tally> reading = new CompletableFuture<>();
    private final Set<String> spaces = new LinkedHashSet<>();
    private volatile boolean abandoned;
    private long done;
    private long changed;

    /** {@code named} gives the space of a name, and for the empty string the usual one. */
    public BatchWriter(Function<String, MemorySpace> named, boolean live, Listener listener) {
        this.named = named;
        this.live = live;
        this.listener = listener;
    }

    /** Returns when all is stored. If reading fails, what was read before that is stored first. */
    public void store(Input input, Consumer<Memory> check) throws IOException {
        Thread reader = new Thread(() -> read(input, check), "larch-import");
        reader.setDaemon(true);
        reader.start();
        try {
            drain();
            reading.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The import was interrupted.");
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        } finally {
            abandoned = true;
            room.release(ROOM);
        }
    }

    private void read(Input input, Consumer<Memory> check) {
        try {
            reading.complete(input.read(check, (space, memory) -> {
                int weight = weight(memory);
                room.acquireUninterruptibly(weight);
                if (abandoned) {
                    throw new IllegalStateException("The import has stopped.");
                }
                queue.add(new Item(space, memory, weight));
            }));
        } catch (IOException | RuntimeException | Error e) {
            reading.completeExceptionally(e);
        } finally {
            queue.add(new Item("", null, 0));
        }
    }

    /** At most half the room, so that the next memory always fits beside a batch that is not full yet. */
    private static int weight(Memory memory) {
        long size = (long) memory.text().length()
                + memory.payload().map(bytes -> bytes.length).orElse(0);
        long versions = memory.history().stream().mapToLong(BatchWriter::weight).sum();
        return (int) Math.min(ROOM / 2, 4 + size / 1024 + versions);
    }

    private void drain() throws InterruptedException {
        Item next = queue.take();
        while (next.memory() != null) {
            String space = next.space();
            List<Memory> batch = new ArrayList<>();
            int weight = 0;
            while (next != null && next.memory() != null && next.space().equals(space)) {
                batch.add(next.memory());
                weight += next.weight();
                boolean full = batch.size() == MEMORIES || weight >= ROOM / 2;
                next = full ? null : live ? queue.poll() : queue.take();
            }
            write(space, batch);
            room.release(weight);
            next = next != null ? next : queue.take();
        }
    }

    private void write(String name, List<Memory> batch) {
        MemorySpace space = named.apply(name);
        changed += space.importAll(batch);
        spaces.add(space.name());
        done += batch.size();
        listener.stored(batch, done);
    }

    public Tally tally() {
        return reading.join();
    }

    public Set<String> spaces() {
        return spaces;
    }

    /** The memories that are in the store now. */
    public long done() {
        return done;
    }

    /** Those of them that were new or changed. */
    public long changed() {
        return changed;
    }
}
