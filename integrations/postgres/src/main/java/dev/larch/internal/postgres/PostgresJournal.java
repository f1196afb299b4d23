package dev.larch.internal.postgres;

import dev.larch.internal.persistence.Entry;
import dev.larch.internal.persistence.journal.Position;
import dev.larch.internal.persistence.replica.SharedJournal;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One space's journal. It holds no connection between calls, and an append is durable when it returns. */
final class PostgresJournal implements SharedJournal {
    private final JournalReads reads;
    private final JournalWrites writes;
    private boolean nextAppendErases;

    PostgresJournal(JournalReads reads, JournalWrites writes) {
        this.reads = reads;
        this.writes = writes;
    }

    @Override
    public Position readAfter(Position from, Replay replay) {
        writes.catchingUp();
        return reads.after(from, replay);
    }

    @Override
    public Position end() {
        return reads.end();
    }

    @Override
    public Position inspect(Inspector inspector) {
        return reads.inspect(inspector);
    }

    @Override
    public void nextAppendErases() {
        nextAppendErases = true;
    }

    @Override
    public Optional<Position> append(Position expected, long operation, List<Entry> entries) {
        boolean erases = nextAppendErases;
        nextAppendErases = false;
        if (entries.isEmpty()) {
            return Optional.of(end()).filter(expected::equals);
        }
        return writes.append(expected, operation, entries, erases);
    }

    @Override
    public Optional<Position> rewrite(Position expected, Consumer<Consumer<Entry>> author) {
        return writes.rewrite(expected, author);
    }

    @Override
    public void erase() {
        nextAppendErases = false;
        writes.erase();
    }
}
