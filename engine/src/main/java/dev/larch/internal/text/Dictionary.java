package dev.larch.internal.text;

import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Terms and their postings. A term is dropped with its last leaf. */
final class Dictionary {
    private final Map<String, Postings> postings = new Object2ObjectOpenHashMap<>(2);

    Postings get(String term) {
        return postings.getOrDefault(term, Postings.NONE);
    }

    void add(int leaf, List<String> terms) {
        for (String term : terms) {
            postings.computeIfAbsent(term, unused -> new Postings()).add(leaf);
        }
    }

    void remove(int leaf, List<String> terms) {
        for (String term : terms) {
            Postings leaves = postings.get(term);
            if (leaves != null) {
                leaves.remove(leaf);
                if (leaves.size() == 0) {
                    postings.remove(term);
                }
            }
        }
    }

    /** In sorted order, because filling one open hash table in the order of another takes quadratic time. */
    void writeTo(DataOutput out) throws IOException {
        out.writeInt(postings.size());
        for (Map.Entry<String, Postings> entry : new TreeMap<>(postings).entrySet()) {
            out.writeUTF(entry.getKey());
            entry.getValue().writeTo(out);
        }
    }

    void readFrom(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            Postings leaves = new Postings();
            postings.put(in.readUTF(), leaves);
            leaves.readFrom(in);
        }
    }
}
