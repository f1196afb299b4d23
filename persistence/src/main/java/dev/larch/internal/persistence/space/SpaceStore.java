package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Repaired;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.WritePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A store over any volume: it lends out the open spaces, and keeps time for forces, purges and idle spaces. */
public final class SpaceStore<S extends State> implements Store<S> {
    private static final Duration FORCE_INTERVAL = Duration.ofMillis(500);
    private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);
    private static final Duration IDLE = Duration.ofMinutes(5);

    /** The label of a copy until its last space is in, so that part of a store never passes for all of it. */
    private static final String UNFINISHED = "unfinished backup";

    private final Volume volume;
    private final StoreOptions options;
    private final OpenSpaces<S> spaces;
    private final Set<String> purgesDue = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closing = new AtomicBoolean();
    private final Chores purges = new Chores("larch-purge");
    private final Chores forces = new Chores("larch-force");

    public SpaceStore(Volume volume, StoreOptions options, State.Factory<S> factory) {
        this.volume = volume;
        this.options = options;
        this.spaces = new OpenSpaces<>(
                name -> new OpenSpace<>(name, volume, factory, () -> schedulePurge(name)),
                volume.durable() ? OpenSpaces.LIMIT : Integer.MAX_VALUE);
        if (volume.durable()) {
            schedulePurges();
            purges.every(SWEEP_INTERVAL, () -> {
                spaces.closeIdle(IDLE);
                schedulePurges();
            });
            if (!options.force() && !options.readOnly()) {
                forces.every(FORCE_INTERVAL, () -> spaces.all().forEach(space -> forces.attempt(space::force)));
            }
        }
    }

    @Override
    public <T> T read(String space, Function<S, T> reader) {
        return spaces.use(space, open -> open.read(reader, true));
    }

    @Override
    public <T> T peek(String space, Function<S, T> reader) {
        return spaces.use(space, open -> open.read(reader, false));
    }

    @Override
    public <T> T write(String space, Function<S, WritePlan<T>> planner) {
        requireWritable();
        return spaces.use(space, open -> {
            OpenSpace.UnforcedWrite<T> written = open.write(planner);
            if (options.force()) {
                written.force().run();
            }
            if (options.purgeDelay().isZero() && volume.durable()) {
                open.purge();
            }
            if (written.redactionIsDue()) {
                purges.attempt(open::redactIfDue);
            }
            return written.result();
        });
    }

    @Override
    public void derive(String space, Consumer<S> change) {
        run(space, open -> open.derive(change));
    }

    @Override
    public void compact(String space) {
        requireWritable();
        run(space, open -> open.rewrite(State::checkpoint, false));
    }

    @Override
    public void rewrite(String space, BiConsumer<S, Consumer<JournalEntry>> author) {
        requireWritable();
        run(space, open -> open.rewrite(author, true));
    }

    @Override
    public void erase(String space) {
        requireWritable();
        run(space, OpenSpace::erase);
    }

    @Override
    public List<String> spaces() {
        spaces.requireOpen();
        return volume.spaces().stream().sorted().toList();
    }

    @Override
    public List<String> check(String space) {
        spaces.requireOpen();
        return volume.check(space);
    }

    @Override
    public List<String> faults() {
        spaces.requireOpen();
        return volume.faults();
    }

    @Override
    public Optional<JournalEntry> firstEntry(String space) {
        return volume.firstEntry(space);
    }

    @Override
    public Optional<Repaired> repair(String space) {
        requireWritable();
        return spaces.use(space, OpenSpace::repair);
    }

    /** Copies checkpoints and not journals, so that the copy holds nothing that was erased but not yet purged. */
    @Override
    public void copyTo(Store<?> target) {
        List<String> present = target.spaces();
        if (!present.isEmpty()) {
            throw new IllegalArgumentException("A store is copied only into an empty one, but the target has "
                    + present.size() + (present.size() == 1 ? " space" : " spaces"));
        }
        String label = label();
        target.label(UNFINISHED);
        List<String> damaged = new ArrayList<>(volume.nameless());
        int copied = 0;
        for (String space : spaces()) {
            try {
                target.rewrite(space, (empty, entries) -> run(space, open -> open.checkpoint(entries)));
                copied++;
            } catch (StorageException e) {
                if (e.reason() != Reason.DAMAGED) {
                    throw e;
                }
                damaged.add(space + ": " + e.getMessage());
            }
        }
        target.label(label);
        if (!damaged.isEmpty()) {
            throw new StorageException(
                    Reason.DAMAGED,
                    "The backup has " + copied + " of " + (copied + damaged.size())
                            + " spaces, and opens as a store. It lacks what is damaged. " + String.join(" ", damaged));
        }
    }

    @Override
    public String label() {
        String label = volume.label();
        if (label.equals(UNFINISHED)) {
            throw new StorageException(
                    Reason.DAMAGED,
                    "This store is a backup that has not finished. Delete it and make the backup again.");
        }
        return label;
    }

    @Override
    public void label(String label) {
        requireWritable();
        volume.label(label);
    }

    @Override
    public String storage() {
        return volume.storage();
    }

    /** Closes a space unless it is in use, and returns whether it is closed now. The next call on it opens it again. */
    public boolean closeIfUnused(String space) {
        return spaces.closeIfUnused(space);
    }

    @Override
    public void close() {
        if (!closing.compareAndSet(false, true)) {
            return;
        }
        purges.close();
        try (volume;
                forces) {
            // Those that are open are purged again as they close, and that failure is thrown.
            purges.attempt(this::schedulePurges);
            List.copyOf(purgesDue).forEach(space -> purges.attempt(() -> run(space, OpenSpace::purgeJournal)));
            spaces.close();
        }
    }

    /** Brings an open space up to date with what other replicas have written. */
    public void catchUp(String space) {
        read(space, state -> space);
    }

    /** Schedules the purges that the volume says are due. */
    public void schedulePurges() {
        if (!options.readOnly()) {
            volume.unpurged().forEach(this::schedulePurge);
        }
    }

    /** The purge starts after half the delay, which leaves it the other half. */
    private void schedulePurge(String space) {
        if (volume.durable() && purgesDue.add(space)) {
            purges.after(options.purgeDelay().dividedBy(2), () -> purge(space));
        }
    }

    private void purge(String space) {
        if (purgesDue.remove(space)) {
            run(space, OpenSpace::purge);
        }
    }

    private void run(String space, Consumer<OpenSpace<S>> work) {
        spaces.use(space, open -> {
            work.accept(open);
            return open;
        });
    }

    private void requireWritable() {
        spaces.requireOpen();
        if (options.readOnly()) {
            throw new StorageException(Reason.READ_ONLY, "The store was opened read-only. Open it for writing.");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new StorageException(Reason.INTERRUPTED, "The thread was interrupted, so nothing was written.");
        }
    }
}
