package dev.larch.internal.state;

import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Blank;
import dev.larch.internal.entry.Change.Gone;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Mentions;
import dev.larch.internal.entry.Out;
import dev.larch.internal.persistence.JournalEntry;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The journal's entries that hold or name each memory, and those of them that still hold a forgotten one. */
final class MemoryEntries {
    /** Each version's entry by its slot, or 0. */
    private final IntArrayList bySlot = new IntArrayList();

    private final Map<String, IntArrayList> byId = new Object2ObjectLinkedOpenHashMap<>(0);
    private Int2ObjectMap<Gone> forgottenVersions = new Int2ObjectOpenHashMap<>(0);
    private Int2ObjectMap<Set<String>> forgottenIds = new Int2ObjectOpenHashMap<>(0);

    void holds(int entry, int slot) {
        while (bySlot.size() <= slot) {
            bySlot.add(0);
        }
        bySlot.set(slot, entry);
    }

    void names(int entry, String id) {
        IntArrayList entries = byId.computeIfAbsent(id, unused -> new IntArrayList(2));
        if (entries.isEmpty() || entries.topInt() != entry) {
            entries.add(entry);
        }
    }

    void forget(Gone version) {
        forgottenVersions.put(bySlot.set(version.slot(), 0), version);
    }

    /** Entries that come later are about a new memory of that id. */
    void forget(String id) {
        IntArrayList entries = byId.remove(id);
        if (entries != null) {
            entries.forEach(entry -> forgottenIds
                    .computeIfAbsent(entry, unused -> new HashSet<>(2))
                    .add(id));
        }
    }

    IntStream forgotten() {
        return IntStream.concat(
                forgottenVersions.keySet().intStream(), forgottenIds.keySet().intStream());
    }

    /** What stays of an entry, which is nothing unless it is one of {@link #forgotten}. */
    Change redacted(int number, JournalEntry entry) {
        Set<String> ids = forgottenIds.get(number);
        Gone version = forgottenVersions.get(number);
        return version != null ? version : ids != null ? Mentions.without(ChangeCodec.decode(entry), ids) : new Blank();
    }

    void purged() {
        forgottenVersions = new Int2ObjectOpenHashMap<>(0);
        forgottenIds = new Int2ObjectOpenHashMap<>(0);
    }

    /** A state is saved only once it is purged. */
    void writeTo(Out out) {
        out.count(bySlot.size());
        for (int slot = 0, last = 0; slot < bySlot.size(); slot++) {
            out.count(bySlot.getInt(slot) == 0 ? 0 : bySlot.getInt(slot) - last);
            last = Math.max(last, bySlot.getInt(slot));
        }
        out.list(byId.entrySet(), named -> out.text(named.getKey()).list(named.getValue(), out::count));
    }

    void read(In in) {
        bySlot.size(in.count());
        for (int slot = 0, last = 0; slot < bySlot.size(); slot++) {
            int step = in.count();
            last += step;
            bySlot.set(slot, step == 0 ? 0 : last);
        }
        for (int left = in.count(); left > 0; left--) {
            byId.put(in.text(), new IntArrayList(in.list(in::count)));
        }
    }
}
