package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.internal.filter.FieldKeys;
import dev.larch.internal.text.Postings;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The slots that have each speaker, session, kind, tag and value of metadata, by its {@link FieldKeys key}. */
public final class FieldIndex {
    /** Metadata often has a value for each memory, such as an id, and a list of one takes four times the room. */
    private Long2IntMap singles = new Long2IntOpenHashMap(0);

    private Long2ObjectMap<Postings> lists = new Long2ObjectOpenHashMap<>(0);

    void add(int slot, Memory memory) {
        FieldKeys.of(memory).forEach((long key) -> {
            if (singles.containsKey(key)) {
                lists.put(key, slots(key));
                singles.remove(key);
            }
            Postings slots = lists.get(key);
            if (slots == null) {
                singles.put(key, slot);
            } else {
                slots.add(slot);
            }
        });
    }

    /** Takes out a slot, given what it was added with. */
    void remove(int slot, Memory memory) {
        FieldKeys.of(memory).forEach((long key) -> {
            singles.remove(key, slot);
            Postings slots = lists.get(key);
            if (slots != null) {
                slots.remove(slot);
                if (slots.size() == 0) {
                    lists.remove(key);
                }
            }
        });
    }

    Postings slots(long key) {
        Postings slots = lists.get(key);
        if (slots == null) {
            slots = new Postings();
            if (singles.containsKey(key)) {
                slots.add(singles.get(key));
            }
        }
        return slots;
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(singles.size());
        for (long key : singles.keySet().longStream().sorted().toArray()) {
            out.writeLong(key);
            out.writeInt(singles.get(key));
        }
        out.writeInt(lists.size());
        for (long key : lists.keySet().longStream().sorted().toArray()) {
            out.writeLong(key);
            lists.get(key).writeTo(out);
        }
    }

    /** The tables get their size first, so that they never grow. */
    void readFrom(DataInput in) throws IOException {
        int left = in.readInt();
        for (singles = new Long2IntOpenHashMap(left); left > 0; left--) {
            singles.put(in.readLong(), in.readInt());
        }
        left = in.readInt();
        for (lists = new Long2ObjectOpenHashMap<>(left); left > 0; left--) {
            Postings slots = new Postings();
            lists.put(in.readLong(), slots);
            slots.readFrom(in);
        }
    }
}
