package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Repaired;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.WritePlan;
import dev.larch.internal.persistence.space.Chores;
import dev.larch.internal.persistence.space.SpaceStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A store over shared journals. To the ordinary store it adds the care of the cache: its size, and its purging. */
public final class ReplicaStore<S extends State> implements Store<S> {
    private static final Duration SHORTEST_SWEEP = Duration.ofMillis(50);
    private static final Duration LONGEST_SWEEP = Duration.ofMinutes(15);

    private final SharedJournals journals;
    private final ReplicaCache cache;
    private final ReplicaVolume volume;
    private final SpaceStore<S> store;
    private final Chores sweeps = new Chores("larch-sweep");
    private final AtomicBoolean makingRoom = new AtomicBoolean();

    private ReplicaStore(SharedJournals journals, ReplicaCache cache, StoreOptions options, State.Factory<S> factory) {
        this.journals = journals;
        this.cache = cache;
        this.volume = new ReplicaVolume(journals, cache, options);
        volume.deleteOutdatedCopies();
        this.store = new SpaceStore<>(volume, options, factory);
    }

    /** Connects once the directory is known to be fit for a cache, and purges it before anything is read. */
    public static <S extends State> ReplicaStore<S> open(
            Supplier<SharedJournals> connect, Path cacheDirectory, StoreOptions options, State.Factory<S> factory) {
        ReplicaCache cache = new ReplicaCache(cacheDirectory, options.cacheBytes());
        SharedJournals journals = connect.get();
        try {
            ReplicaStore<S> replica = new ReplicaStore<>(journals, cache, options, factory);
            replica.sweeps.every(sweepInterval(options.purgeDelay()), replica::sweep);
            return replica;
        } catch (RuntimeException | Error e) {
            journals.close();
            throw e;
        }
    }

    /** A compaction starts after half the delay, so this leaves it a quarter. */
    private static Duration sweepInterval(Duration purgeDelay) {
        Duration quarter = purgeDelay.dividedBy(4);
        if (quarter.compareTo(SHORTEST_SWEEP) < 0) {
            return SHORTEST_SWEEP;
        }
        return quarter.compareTo(LONGEST_SWEEP) > 0 ? LONGEST_SWEEP : quarter;
    }

    /**
     * Takes what was erased elsewhere out of the local copies, and takes over the purges that a dead replica left. An
     * open copy catches up, which writes little; one that is closed, or of a journal that is gone, is deleted.
     */
    public void sweep() {
        List<String> behind = volume.outdatedOpenSpaces(true);
        List<String> gone = behind.isEmpty() ? behind : volume.outdatedOpenSpaces(false);
        for (String space : behind) {
            sweeps.attempt(() -> {
                if (gone.contains(space)) {
                    store.closeIfUnused(space);
                } else {
                    store.catchUp(space);
                }
            });
        }
        volume.deleteOutdatedCopies();
        store.schedulePurges();
    }

    @Override
    public <T> T read(String space, Function<S, T> reader) {
        return call(space, false, () -> store.read(space, reader));
    }

    @Override
    public <T> T peek(String space, Function<S, T> reader) {
        return call(space, false, () -> store.peek(space, reader));
    }

    @Override
    public <T> T write(String space, Function<S, WritePlan<T>> planner) {
        return call(space, false, () -> store.write(space, planner));
    }

    @Override
    public void derive(String space, Consumer<S> change) {
        run(space, () -> store.derive(space, change));
    }

    @Override
    public void compact(String space) {
        run(space, () -> store.compact(space));
    }

    @Override
    public void rewrite(String space, BiConsumer<S, Consumer<JournalEntry>> author) {
        run(space, () -> store.rewrite(space, author));
    }

    @Override
    public void erase(String space) {
        run(space, () -> store.erase(space));
    }

    @Override
    public Optional<Repaired> repair(String space) {
        return call(space, true, () -> store.repair(space));
    }

    private void run(String space, Runnable work) {
        call(space, true, () -> {
            work.run();
            return space;
        });
    }

    private <T> T call(String space, boolean changesNodes, Supplier<T> work) {
        return journals.asOneCall(() -> {
            T result = work.get();
            if (volume.used(space, changesNodes) && cache.isOverfull() && makingRoom.compareAndSet(false, true)) {
                sweeps.after(Duration.ZERO, this::makeRoom);
            }
            return result;
        });
    }

    /** The space that was used last stays, or one that alone exceeds the limit would be loaded again for each call. */
    private void makeRoom() {
        makingRoom.set(false);
        List<String> open = volume.openSpaces();
        for (int i = 0; i < open.size() - 1 && cache.isOverfull(); i++) {
            store.closeIfUnused(open.get(i));
        }
    }

    @Override
    public List<String> spaces() {
        return store.spaces();
    }

    @Override
    public List<String> check(String space) {
        return store.check(space);
    }

    @Override
    public List<String> faults() {
        return store.faults();
    }

    @Override
    public Optional<JournalEntry> firstEntry(String space) {
        return store.firstEntry(space);
    }

    @Override
    public void copyTo(Store<?> target) {
        store.copyTo(target);
    }

    @Override
    public String label() {
        return store.label();
    }

    @Override
    public void label(String label) {
        store.label(label);
    }

    @Override
    public String storage() {
        return store.storage();
    }

    @Override
    public void close() {
        sweeps.close();
        journals.asOneCall(() -> {
            store.close();
            return store;
        });
    }
}
