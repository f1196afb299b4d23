package dev.larch.internal.recall.source;

import dev.larch.internal.recall.weight.Weight;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMaps;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;

/** The best leaves by BM25 among a budget of postings. Where there are too many, speaker and date help to choose. */
public record TermSource(SearchContext search, int count, int postingBudget) {
    /** Best last. */
    public IntList leaves() {
        Int2DoubleMap scores = search.wording.gather(postingBudget, search.accept);
        double unit = search.wording.norm() / search.weights.of(Weight.PLAIN_TERMS);
        LongHeapPriorityQueue kept = new LongHeapPriorityQueue();
        for (Int2DoubleMap.Entry entry : Int2DoubleMaps.fastIterable(scores)) {
            int leaf = entry.getIntKey();
            double score = entry.getDoubleValue() + (scores.size() > count ? unit * bonus(leaf) : 0);
            // Positive floats sort like their bits.
            long key = (long) Float.floatToRawIntBits((float) score) << Integer.SIZE | leaf;
            if (kept.size() < count) {
                kept.enqueue(key);
            } else if (key > kept.firstLong()) {
                kept.dequeueLong();
                kept.enqueue(key);
            }
        }
        IntList leaves = new IntArrayList(kept.size());
        while (!kept.isEmpty()) {
            leaves.add((int) kept.dequeueLong());
        }
        return leaves;
    }

    private double bonus(int leaf) {
        Weight speaker = search.speakers.weightOf(leaf);
        return (speaker == null ? 0 : Math.max(0, search.weights.of(speaker)))
                + search.weights.of(Weight.IN_PERIOD) * search.span.saidIn(leaf);
    }
}
