package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.directory.SpaceLayout;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.Journal.Replay;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.space.Lease;
import dev.larch.internal.persistence.space.Salvage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A space that is open on a replica. It stands in for the journal, to see how far the local copy has got. */
final class ReplicaLease implements Lease, Journal {
    final String space;
    final SpaceLayout layout;
    volatile long lastUsed = System.nanoTime();

    private final SharedJournal journal;
    private final NodeCache cache;
    private final boolean writable;
    private final Runnable release;
    private final AtomicBoolean moved = new AtomicBoolean();
    private volatile JournalPosition position = JournalPosition.NONE;

    ReplicaLease(
            String space,
            SpaceLayout layout,
            SharedJournal journal,
            NodeCache cache,
            boolean writable,
            Runnable release) {
        this.space = space;
        this.layout = layout;
        this.journal = journal;
        this.cache = cache;
        this.writable = writable;
        this.release = release;
    }

    /** The last place that this replica read or wrote up to. */
    JournalPosition position() {
        return position;
    }

    /** Whether the copy has changed since this was last asked. */
    boolean hasMoved() {
        return moved.getAndSet(false);
    }

    private JournalPosition reached(JournalPosition end) {
        if (!end.equals(position)) {
            position = end;
            moved.set(true);
        }
        return end;
    }

    @Override
    public JournalPosition readAfter(JournalPosition from, Replay replay) {
        return reached(journal.readAfter(from, replay));
    }

    @Override
    public Optional<JournalPosition> append(JournalPosition expected, long operation, List<JournalEntry> entries) {
        return journal.append(expected, operation, entries).map(this::reached);
    }

    @Override
    public Optional<JournalPosition> redact(JournalPosition expected, long operation, Redaction redaction) {
        return journal.redact(expected, operation, redaction).map(this::reached);
    }

    @Override
    public Optional<JournalPosition> rewrite(JournalPosition expected, Consumer<Consumer<JournalEntry>> author) {
        return journal.rewrite(expected, author).map(this::reached);
    }

    @Override
    public void erase() {
        journal.erase();
        reached(JournalPosition.NONE);
    }

    @Override
    public Journal journal() {
        return this;
    }

    @Override
    public NodeCache cache() {
        return cache;
    }

    @Override
    public boolean writable() {
        return writable;
    }

    @Override
    public boolean saves() {
        return true;
    }

    @Override
    public boolean exclusive() {
        return false;
    }

    @Override
    public boolean endsAt(JournalPosition place) {
        return journal.end().equals(place);
    }

    @Override
    public void unpurged(boolean unpurged) {
        if (unpurged) {
            journal.nextAppendErases();
        }
    }

    /** The saved maps may lag behind other replicas' writes, so a repair must not start from them. */
    @Override
    public Salvage salvage() {
        cache.clear();
        return new ReplicaSalvage(space, layout, journal, cache);
    }

    @Override
    public void close() {
        try (journal) {
            release.run();
        }
    }
}
