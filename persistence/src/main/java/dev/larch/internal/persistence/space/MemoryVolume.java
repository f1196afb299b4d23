package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.Journal.Replay;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.HeapNodes;
import dev.larch.internal.persistence.nodes.NodeCache;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Spaces that live only as long as their states. Entries are counted and not kept, which would double the heap. */
public final class MemoryVolume implements Volume {
    private final Map<String, JournalPosition> ends = new ConcurrentHashMap<>();
    private volatile String label = "";

    @Override
    public Lease open(String space, boolean write) {
        return new CountingJournal(space);
    }

    @Override
    public List<String> spaces() {
        return List.copyOf(ends.keySet());
    }

    @Override
    public boolean durable() {
        return false;
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public void label(String label) {
        this.label = label;
    }

    @Override
    public String storage() {
        return "heap";
    }

    private final class CountingJournal implements Lease, Journal {
        private final String space;

        CountingJournal(String space) {
            this.space = space;
        }

        @Override
        public JournalPosition readAfter(JournalPosition from, Replay replay) {
            if (!from.equals(ends.getOrDefault(space, JournalPosition.NONE))) {
                throw new StorageException(
                        Reason.DAMAGED,
                        "A write to this space failed halfway, and a store in memory has no journal to go back to."
                                + " Erase the space to use it again.");
            }
            return from;
        }

        @Override
        public Optional<JournalPosition> append(JournalPosition expected, long operation, List<JournalEntry> entries) {
            return endAt(expected.sequence() + entries.size());
        }

        @Override
        public Optional<JournalPosition> redact(JournalPosition expected, long operation, Redaction redaction) {
            return endAt(expected.sequence() + 1);
        }

        @Override
        public Optional<JournalPosition> rewrite(JournalPosition expected, Consumer<Consumer<JournalEntry>> author) {
            author.accept(entry -> {});
            return endAt(0);
        }

        private Optional<JournalPosition> endAt(long sequence) {
            JournalPosition end = new JournalPosition(1, sequence);
            ends.put(space, end);
            return Optional.of(end);
        }

        @Override
        public void erase() {
            ends.remove(space);
        }

        @Override
        public Journal journal() {
            return this;
        }

        @Override
        public NodeCache cache() {
            return HeapNodes::new;
        }

        @Override
        public boolean writable() {
            return true;
        }

        @Override
        public boolean exclusive() {
            return true;
        }

        @Override
        public void close() {}
    }
}
