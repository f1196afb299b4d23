package dev.larch.importers.store;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.input.Input;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.ContentIds;
import dev.larch.importers.pass.ReadMemory;
import dev.larch.importers.pass.Tally;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
    private record Item(@Nullable ReadMemory read, int weight) {}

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
    private long replaced;
    private String firstReplaced = "";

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
            Tally tally = reading.get();
            if (replaced > 0) {
                tally.note(replacements());
            }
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
            reading.complete(input.read(check, read -> {
                int weight = weight(read.memory());
                room.acquireUninterruptibly(weight);
                if (abandoned) {
                    throw new IllegalStateException("The import has stopped.");
                }
                queue.add(new Item(read, weight));
            }));
        } catch (IOException | RuntimeException | Error e) {
            reading.completeExceptionally(e);
        } finally {
            queue.add(new Item(null, 0));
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
        while (next.read() != null) {
            String space = next.read().space();
            List<ReadMemory> batch = new ArrayList<>();
            int weight = 0;
            while (next != null && next.read() != null && next.read().space().equals(space)) {
                batch.add(next.read());
                weight += next.weight();
                boolean full = batch.size() == MEMORIES || weight >= ROOM / 2;
                next = full ? null : live ? queue.poll() : queue.take();
            }
            write(space, batch);
            room.release(weight);
            next = next != null ? next : queue.take();
        }
    }

    private void write(String name, List<ReadMemory> batch) {
        MemorySpace space = named.apply(name);
        StoredIds ids = new StoredIds(space);
        List<Memory> placed = new ArrayList<>();
        List<Memory> fresh = new ArrayList<>();
        Map<String, Integer> versionsBefore = new LinkedHashMap<>();
        for (ReadMemory read : batch) {
            Memory memory = ids.place(read);
            placed.add(memory);
            if (!ids.isUnchanged(read, memory)) {
                ids.holder(memory.id())
                        .ifPresent(earlier -> versionsBefore.putIfAbsent(memory.id(), earlier.version()));
                ids.hold(memory);
                fresh.add(memory);
            }
        }
        int count = space.importAll(fresh);
        if (count > 0) {
            versionsBefore.forEach((id, before) -> space.get(id)
                    .filter(now -> now.version() > before)
                    .ifPresent(now -> {
                        firstReplaced = replaced == 0 ? id : firstReplaced;
                        replaced += now.version() - before;
                    }));
        }
        changed += count;
        spaces.add(space.name());
        done += batch.size();
        listener.stored(placed, done);
    }

    private String replacements() {
        return "%s replaced another of the same id, which stays as an earlier version (%s\"%s\").%s"
                .formatted(
                        DisplayText.count(replaced, "memory"),
                        replaced > 1 ? "first: " : "",
                        DisplayText.cut(firstReplaced, 60),
                        ContentIds.isRowNumber(firstReplaced)
                                ? " Where ids only count rows, --column id= keeps files apart."
                                : "");
    }

    /** Those of the changed memories that took the place of an earlier version. */
    public long replaced() {
        return replaced;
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
