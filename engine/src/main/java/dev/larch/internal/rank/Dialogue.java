package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Trait;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the time tree adds to a turn: the turns around it, and its session. Weights are log-odds. */
final class Dialogue {
    private static final int SEEDS = 16;

    /** Context never lowers a turn, so one further down than this, and next to no seed, only goes without a lift. */
    private static final int SPARE = 32;

    /**
     * How much of a word a turn borrows from the turn two before it, one before, one after and two after. An answer
     * leaves out what was just said, so earlier turns lend more.
     */
    private static final double[] LENDS = {0.6, 0.7, 0.4, 0.3};

    private static final int PREVIOUS = 1;

    /** For each standard deviation by which the closest neighbour is closer than the turn itself. */
    private static final double CLOSER_NEIGHBOUR = 0.5;

    /** The part of a question's own score that goes to the turn after it. */
    private static final double ANSWER = 0.2;

    /** Turns of more terms than this explain themselves, and borrow less. */
    private static final double SHORT_TURN = 20;

    private static final double SESSION_TERMS = 0.8;

    /** People open a conversation with their news. */
    private static final double OPENING = 0.6;

    private final Pool pool;
    private final SpaceView corpus;
    private final ReadOnlyTimeTree timeline;
    private final ReadOnlyTermIndex index;
    private final Int2DoubleMap sessionWords = new Int2DoubleOpenHashMap();
    private int visited;

    Dialogue(Pool pool) {
        this.pool = pool;
        corpus = pool.corpus;
        timeline = corpus.timeline();
        index = corpus.terms();
    }

    /** The time tree nodes looked at. */
    int visited() {
        return visited;
    }

    /** Brings in the turns around the best candidates, and scores the context of those that may reach the top. */
    void score(int depth) {
        List<Candidate> turns = pool.ranked().stream()
                .filter(candidate -> candidate.turn)
                .limit((long) depth + SPARE)
                .toList();
        if (turns.isEmpty()) {
            return;
        }
        Set<Candidate> contenders = new LinkedHashSet<>(turns);
        if (pool.ask.uses(Signal.NEIGHBOURS)) {
            admitNeighbours(turns.subList(0, Math.min(turns.size(), SEEDS)), contenders);
        }
        contenders.removeIf(turn -> !turn.equals(pool.of(turn.leaf)));
        if (pool.ask.uses(Signal.SESSION)) {
            countSessions();
        }
        for (Candidate turn : contenders) {
            int[] around = around(turn);
            double need = need(turn, around);
            if (pool.ask.uses(Signal.NEIGHBOURS)) {
                turn.add(Signal.NEIGHBOURS, borrowed(turn, around, need));
            }
            if (pool.ask.uses(Signal.SESSION)) {
                turn.add(Signal.SESSION, need * sessionWords.get(session(turn)) + opening(around));
            }
        }
    }

    private void admitNeighbours(List<Candidate> seeds, Set<Candidate> contenders) {
        IntList leaves = new IntArrayList();
        for (Candidate seed : seeds) {
            leaves.add(seed.leaf);
            for (int leaf : around(seed)) {
                if (leaf != Hierarchy.NONE) {
                    leaves.add(leaf);
                }
            }
        }
        pool.admit(leaves);
        for (int i = 0; i < leaves.size(); i++) {
            Candidate neighbour = pool.of(leaves.getInt(i));
            if (neighbour != null && neighbour.turn) {
                contenders.add(neighbour);
            }
        }
    }

    /** Scores each session by the words that its candidates have between them. */
    private void countSessions() {
        double[] rarity = rarity();
        Int2ObjectMap<int[]> counts = new Int2ObjectOpenHashMap<>();
        for (Candidate candidate : pool.ranked()) {
            if (!candidate.turn) {
                // A fact has no session. Among turns its own words count again as one, or it would lose to any turn
                // like it.
                candidate.add(Signal.TERMS, words(count(candidate, new int[rarity.length]), 0, rarity));
            } else if (candidate.hasWords()) {
                count(candidate, counts.computeIfAbsent(session(candidate), node -> new int[rarity.length]));
            }
        }
        for (Int2ObjectMap.Entry<int[]> session : counts.int2ObjectEntrySet()) {
            sessionWords.put(session.getIntKey(), words(session.getValue(), relativeSize(session.getIntKey()), rarity));
        }
    }

    private int session(Candidate turn) {
        visited++;
        return timeline.session(turn.leaf);
    }

    /** A leaf of each of the two memories before a turn and the two after it, or NONE. */
    private int[] around(Candidate turn) {
        int before = before(turn.leaf);
        int after = after(turn.leaf);
        return new int[] {before(before), before, after, after(after)};
    }

    private int before(int leaf) {
        if (leaf == Hierarchy.NONE) {
            return leaf;
        }
        visited++;
        return timeline.previous(corpus.slot(leaf));
    }

    private int after(int leaf) {
        if (leaf == Hierarchy.NONE) {
            return leaf;
        }
        visited++;
        return timeline.next(corpus.slot(leaf) + corpus.leafCount(leaf) - 1);
    }

    /** From 0 to 1: how much turns as long as these depend on their context. */
    private double need(Candidate turn, int[] around) {
        double terms = index.length(turn.leaf);
        for (int i = PREVIOUS; i <= PREVIOUS + 1; i++) {
            terms += around[i] == Hierarchy.NONE
                    ? 0
                    : index.length(around[i]) * Math.min(2, corpus.leafCount(around[i]));
        }
        double shortness = Math.min(1, 3 * SHORT_TURN / Math.max(1, terms));
        return shortness * shortness;
    }

    /** A turn gains only what it lacks, so that a run of turns which repeat one word does not lift itself. */
    private double borrowed(Candidate turn, int[] around, double need) {
        float[] window = turn.match.clone();
        double closest = turn.closeness;
        double answer = 0;
        for (int i = 0; i < around.length; i++) {
            Candidate other = around[i] == Hierarchy.NONE ? null : pool.of(around[i]);
            if (other == null) {
                continue;
            }
            closest = Math.max(closest, other.closeness);
            for (int t = 0; t < window.length; t++) {
                window[t] = (float) Math.max(window[t], LENDS[i] * other.match[t] / other.pieces);
            }
            if (i == PREVIOUS && index.has(other.leaf, Trait.ASKS)) {
                answer = ANSWER * Math.max(0, other.direct());
            }
        }
        double words = 0;
        for (int t = 0; t < window.length; t++) {
            words += pool.wording.terms.get(t).weight() * (window[t] - turn.match[t]);
        }
        return need * (pool.termWeight() * words + answer) + CLOSER_NEIGHBOUR * (closest - turn.closeness);
    }

    private static int[] count(Candidate candidate, int[] counts) {
        for (int t = 0; t < counts.length; t++) {
            counts[t] += candidate.match[t] > 0 ? 1 : 0;
        }
        return counts;
    }

    /**
     * Each term's IDF among sessions, over that of a term in just one. Counting sessions would read every posting, so
     * the count is estimated, for a word that comes up about twice where it comes up at all.
     */
    private double[] rarity() {
        double sessions = timeline.sessionCount();
        double[] rarity = new double[pool.wording.terms.size()];
        for (int t = 0; t < rarity.length; t++) {
            Wording.Term term = pool.wording.terms.get(t);
            double having = sessions * -Math.expm1(-term.postings().size() / (2 * sessions));
            double idf = Math.log(1 + (sessions - having + 0.5) / (having + 0.5));
            rarity[t] = term.share() * idf / Math.log(2 + sessions);
        }
        return rarity;
    }

    private double relativeSize(int session) {
        return (double) timeline.size(session) * timeline.sessionCount() / index.size();
    }

    /** BM25 with a session as the document. */
    private static double words(int[] counts, double relativeSize, double[] rarity) {
        double sum = 0;
        for (int t = 0; t < counts.length; t++) {
            sum += rarity[t] * counts[t] * 2.2 / (counts[t] + 0.6 * (1 + relativeSize));
        }
        return SESSION_TERMS * sum;
    }

    private static double opening(int[] around) {
        if (around[0] != Hierarchy.NONE) {
            return 0;
        }
        return around[PREVIOUS] == Hierarchy.NONE ? OPENING : OPENING / 2;
    }
}
