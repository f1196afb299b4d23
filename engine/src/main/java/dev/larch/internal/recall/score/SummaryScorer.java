package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;

/** Scores summaries by the leaves that were found under them, so that they share the leaves' scale and signals. */
public final class SummaryScorer {
    private static final int LEAVES_THAT_COUNT = 3;

    private static final class Tally {
        int found;
        int mostUnderOneChild;
        double best;
    }

    private SummaryScorer() {}

    /** The inner nodes above leaves, which come best first. A node that adds no leaf to a child's gives way to it. */
    public static List<Candidate> above(SpaceView state, List<Candidate> leaves) {
        List<Candidate> candidates = new ArrayList<>();
        double floor =
                leaves.isEmpty() ? 0 : Math.min(0, leaves.get(leaves.size() - 1).score());
        LongSet covered = new LongOpenHashSet();
        for (Tree name : List.of(Tree.TIME, Tree.TOPIC)) {
            Hierarchy tree = state.tree(name);
            for (var entry : tally(tree, leaves, floor).int2ObjectEntrySet()) {
                int node = entry.getIntKey();
                Tally tally = entry.getValue();
                if (tally.found > tally.mostUnderOneChild && covered.add(tree.fingerprint(node))) {
                    double mean = tally.best / Math.min(LEAVES_THAT_COUNT, tree.size(node));
                    double focus =
                            Math.pow((double) tally.found / tree.size(node), 0.1) * Math.pow(tree.size(node), -0.03);
                    Candidate candidate = new Candidate(name, node);
                    candidate.add(name == Tree.TOPIC ? Signal.TOPIC : Signal.SESSION, floor + mean * focus);
                    candidates.add(candidate);
                }
            }
        }
        return candidates;
    }

    private static Int2ObjectMap<Tally> tally(Hierarchy tree, List<Candidate> leaves, double floor) {
        Int2ObjectMap<Tally> tallies = new Int2ObjectLinkedOpenHashMap<>();
        for (Candidate leaf : leaves) {
            int below = 0;
            for (int node = tree.parent(leaf.node); node != Hierarchy.NONE; node = tree.parent(node)) {
                Tally tally = tallies.computeIfAbsent(node, unused -> new Tally());
                tally.best += tally.found++ < LEAVES_THAT_COUNT ? leaf.score() - floor : 0;
                tally.mostUnderOneChild = Math.max(tally.mostUnderOneChild, below);
                below = tally.found;
            }
        }
        return tallies;
    }
}
