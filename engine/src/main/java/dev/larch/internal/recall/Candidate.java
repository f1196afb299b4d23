package dev.larch.internal.recall;

import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.rank.Scored;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A memory or a summary on its way to becoming a hit. Its shares always add up to its score. */
final class Candidate {
    static final Comparator<Candidate> BEST_FIRST = Comparator.comparingDouble(candidate -> -candidate.score);

    final Tree tree;

    /** An inner node of the tree, or the memory's leaf that matched best. */
    final int node;

    final Map<Signal, Double> shares = new EnumMap<>(Signal.class);

    /** The best leaves of the other memories that it stands for. */
    final IntList repeats = new IntArrayList(0);

    double score;
    Conflicts.@Nullable Pair outdated;

    Candidate(Tree tree, int node) {
        this.tree = tree;
        this.node = node;
    }

    static Candidate of(Scored scored) {
        Candidate candidate = new Candidate(Tree.TOPIC, scored.node());
        candidate.shares.putAll(scored.shares());
        candidate.score = scored.score();
        return candidate;
    }

    boolean isMemory() {
        return node >= 0;
    }

    void add(Signal signal, double share) {
        if (share != 0) {
            shares.merge(signal, share, Double::sum);
            score += share;
        }
    }
}
