package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.recall.source.SearchContext;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A memory or a summary on its way from a source to a hit. Its shares always add up to its score. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every share of every candidate.
public final class Candidate {
    public static final Comparator<Candidate> BEST_FIRST = Comparator.comparingDouble(candidate -> -candidate.score);

    private static final Signal[] SIGNALS = Signal.values();
    private static final float[] NO_TERMS = {};

    public final Tree tree;
    /** An inner node of the tree, or the memory's leaf that matched best. */
    public final int node;
    /** The best leaves of the other memories that it stands for. */
    public final IntList repeats = new IntArrayList(0);

    public Conflicts.@Nullable Pair outdated;
    /** What became of the plan that it tells of. */
    public String remark = "";
    /** Whether it gives the very attribute that is asked for, however little it resembles the question. */
    public boolean answers;
    /** Whether it was put first as what holds, which its text alone does not show. */
    public boolean holds;

    /** The standard score of its cosine. */
    double closeness;
    /** How strongly it has each of the query's terms. */
    float[] match = NO_TERMS;

    /** Its cosine and BM25 at fixed weights. */
    double plain;
    /** Its measures by row of the table, if a fit is looking on. */
    float @Nullable [] measures;

    boolean turn;
    double score;
    private int @Nullable [] around;
    private final double[] shares = new double[SIGNALS.length];

    Candidate(Tree tree, int node) {
        this.tree = tree;
        this.node = node;
    }

    public static Candidate byCosine(int node, double cosine) {
        Candidate candidate = new Candidate(Tree.TOPIC, node);
        candidate.add(Signal.COSINE, cosine);
        return candidate;
    }

    public boolean isMemory() {
        return node >= 0;
    }

    public boolean isTurn() {
        return turn;
    }

    public double score() {
        return score;
    }

    public Map<Signal, Double> shares() {
        Map<Signal, Double> given = new EnumMap<>(Signal.class);
        for (Signal signal : SIGNALS) {
            if (share(signal) != 0) {
                given.put(signal, share(signal));
            }
        }
        return Collections.unmodifiableMap(given);
    }

    void add(Signal signal, double share) {
        shares[signal.ordinal()] += share;
        score += share;
    }

    double share(Signal signal) {
        return shares[signal.ordinal()];
    }

    void divide(double divisor) {
        score /= divisor;
        Arrays.setAll(shares, i -> shares[i] / divisor);
    }

    int[] around(SearchContext search) {
        if (around == null) {
            around = search.around(node);
        }
        return around;
    }
}
