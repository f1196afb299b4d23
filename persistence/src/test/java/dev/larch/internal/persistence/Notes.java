package dev.larch.internal.persistence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A small state for tests: texts under numbers. The texts are in the node store, the numbers on the heap. */
public final class Notes implements State {
    static final int PUT = 1;
    static final int ERASE = 2;
    /** An entry that is applied halfway and then throws. */
    static final int POISON = 3;

    static final int BLANK = 4;
    static final int MARK = 5;

    private static final long INDEX = 0;

    private final NodeStore nodes;
    private final Factory factory;
    private final TreeSet<Long> keys = new TreeSet<>();
    private final TreeMap<Long, Long> keysByEntry = new TreeMap<>();
    private final TreeSet<Long> erasedEntries = new TreeSet<>();
    private long entries;
    private boolean settled = true;

    private Notes(NodeStore nodes, Factory factory) {
        this.nodes = nodes;
        this.factory = factory;
    }

    public static JournalEntry put(long key, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new JournalEntry(
                PUT,
                ByteBuffer.allocate(8 + bytes.length).putLong(key).put(bytes).array());
    }

    public static JournalEntry erase(long key) {
        return new JournalEntry(ERASE, ByteBuffer.allocate(8).putLong(key).array());
    }

    public static void write(Store<Notes> store, String space, JournalEntry... entries) {
        store.write(space, notes -> new WritePlan<>(List.of(entries), true));
    }

    public static Map<Long, String> read(Store<Notes> store, String space) {
        return store.read(space, Notes::all);
    }

    public Map<Long, String> all() {
        if (!settled) {
            throw new AssertionError("read before settle");
        }
        Map<Long, String> all = new TreeMap<>();
        keys.forEach(key -> all.put(key, new String(nodes.get(key), UTF_8)));
        return all;
    }

    @Override
    public int size() {
        return keys.size();
    }

    NodeStore nodes() {
        return nodes;
    }

    @Override
    public void apply(JournalEntry entry) {
        factory.applied.incrementAndGet();
        settled = false;
        entries++;
        if (entry.type() == MARK) {
            erasedEntries.clear();
            return;
        }
        long key = ByteBuffer.wrap(entry.body()).getLong();
        if (entry.type() == ERASE) {
            if (!keys.remove(key)) {
                throw new IllegalStateException("no note " + key);
            }
            keysByEntry.entrySet().removeIf(put -> put.getValue() == key && erasedEntries.add(put.getKey()));
            nodes.remove(key);
            return;
        }
        keys.add(key);
        if (entry.type() == POISON) {
            throw new IllegalStateException("poison");
        }
        if (entry.type() == PUT) {
            keysByEntry.put(entries, key);
            nodes.put(key, Arrays.copyOfRange(entry.body(), 8, entry.body().length));
        }
    }

    @Override
    public void settle() {
        settled = true;
    }

    @Override
    public void save(NodeStore index) {
        factory.saved.incrementAndGet();
        ByteBuffer out = ByteBuffer.allocate(8 + 16 * keysByEntry.size()).putLong(entries);
        keysByEntry.forEach((entry, key) -> out.putLong(entry).putLong(key));
        index.put(INDEX, out.array());
    }

    /** A blanked note keeps its number, so that its erasure finds it. */
    @Override
    public Optional<Redaction> redaction() {
        factory.purges.release();
        return Optional.of(new Redaction(
                        erasedEntries.stream().mapToLong(Long::longValue).toArray(),
                        (sequence, entry) -> new JournalEntry(BLANK, Arrays.copyOf(entry.body(), 8)),
                        new JournalEntry(MARK, new byte[1])))
                .filter(redaction -> factory.redacts);
    }

    @Override
    public boolean marksRedaction(int entryType) {
        return entryType == MARK;
    }

    @Override
    public void checkpoint(Consumer<JournalEntry> journal) {
        keys.forEach(key -> journal.accept(put(key, new String(nodes.get(key), UTF_8))));
    }

    @Override
    public boolean erases(int entryType) {
        return entryType == ERASE;
    }

    /** Makes the states, and counts what is done to them. */
    public static final class Factory implements State.Factory<Notes> {
        public final AtomicInteger applied = new AtomicInteger();
        public final AtomicInteger saved = new AtomicInteger();
        public final Semaphore purges = new Semaphore(0);
        public volatile boolean redacts = true;

        @Override
        public Notes create(String space, NodeStore nodes) {
            return new Notes(nodes, this);
        }

        @Override
        public Notes restore(String space, NodeStore nodes, NodeStore index) {
            Notes notes = new Notes(nodes, this);
            ByteBuffer in = ByteBuffer.wrap(index.get(INDEX));
            for (notes.entries = in.getLong(); in.hasRemaining(); ) {
                notes.keysByEntry.put(in.getLong(), in.getLong());
            }
            notes.keys.addAll(notes.keysByEntry.values());
            return notes;
        }
    }
}
