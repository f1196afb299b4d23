package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/** Compares many pairs among few nodes, fetching each code once. For one thread, while the tree does not change. */
public final class Pairs {
    private final Shape shape;
    private final Int2ObjectMap<int[]> codes = new Int2ObjectOpenHashMap<>(64);

    Pairs(Shape shape) {
        this.shape = shape;
    }

    /** As {@link ReadOnlyTopicTree#similarity}. */
    public float similarity(int a, int b) {
        return Codes.similarity(code(a), code(b));
    }

    private int[] code(int node) {
        int[] code = codes.get(node);
        if (code == null) {
            code = shape.code(shape.require(node));
            codes.put(node, code);
        }
        return code;
    }
}
