package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.state.SpaceView;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;

/** A memory under consideration, stood for by the leaf of it that matches best. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every share of every candidate.
final class Candidate {
    /** Among equals the later memory comes first, as it is the more likely to hold still. */
    static final Comparator<Candidate> BEST_FIRST =
            (a, b) -> a.score != b.score ? Double.compare(b.score, a.score) : Integer.compare(b.leaf, a.leaf);

    /** Scores are added up as log-odds, where a good hit has about this much, and are reported over it. */
    private static final double GOOD_HIT = 15;

    private static final Signal[] SIGNALS = Signal.values();

    final int leaf;
    final int slot;
    final int pieces;
    final boolean turn;

    /** The standard score of its cosine. */
    final double closeness;

    /** How strongly it has each of the query's terms. */
    final float[] match;

    private final double[] shares = new double[SIGNALS.length];
    private double score;

    Candidate(SpaceView corpus, int leaf, double closeness, float[] match) {
        this.leaf = leaf;
        this.closeness = closeness;
        this.match = match;
        slot = corpus.slot(leaf);
        pieces = corpus.leafCount(leaf);
        turn = corpus.isTurn(leaf);
    }

    void add(Signal signal, double share) {
        shares[signal.ordinal()] += share;
        score += share;
    }

    boolean hasWords() {
        for (float strength : match) {
            if (strength > 0) {
                return true;
            }
        }
        return false;
    }

    double score() {
        return score;
    }

    /** What its own meaning and words earned. */
    double direct() {
        return share(Signal.COSINE) + share(Signal.TERMS) + share(Signal.RECENT_TURNS);
    }

    double share(Signal signal) {
        return shares[signal.ordinal()];
    }

    Scored scored() {
        Map<Signal, Double> given = new EnumMap<>(Signal.class);
        for (Signal signal : SIGNALS) {
            if (share(signal) != 0) {
                given.put(signal, share(signal) / GOOD_HIT);
            }
        }
        return new Scored(leaf, score / GOOD_HIT, Collections.unmodifiableMap(given));
    }
}
