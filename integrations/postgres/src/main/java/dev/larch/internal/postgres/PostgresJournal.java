package dev.larch.internal.postgres;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.journal.Journal.Replay;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.replica.SharedJournal;
import dev.larch.internal.persistence.replica.SharedJournal.Inspector;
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
    public JournalPosition readAfter(JournalPosition from, Replay replay) {
        writes.catchingUp();
        return reads.after(from, replay);
    }

    @Override
    public JournalPosition end() {
        return reads.end();
    }

    @Override
    public JournalPosition inspect(Inspector inspector) {
        return reads.inspect(inspector);
    }

    @Override
    public void nextAppendErases() {
        nextAppendErases = true;
    }

    @Override
    public Optional<JournalPosition> append(JournalPosition expected, long operation, List<JournalEntry> entries) {
        boolean erases = nextAppendErases;
        nextAppendErases = false;
        if (entries.isEmpty()) {
            return Optional.of(end()).filter(expected::equals);
        }
        return writes.append(expected, operation, entries, erases);
    }

    @Override
    public Optional<JournalPosition> redact(JournalPosition expected, long operation, Redaction redaction) {
        return writes.redact(expected, operation, redaction);
    }

    @Override
    public Optional<JournalPosition> rewrite(JournalPosition expected, Consumer<Consumer<JournalEntry>> author) {
        return writes.rewrite(expected, author);
    }

    @Override
    public void erase() {
        nextAppendErases = false;
        writes.erase();
    }
}
