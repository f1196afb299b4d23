package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.text.TermIndex;
import dev.larch.internal.text.Trait;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.TimeTree;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** What the time tree adds to a turn: the turns around it, and its session. Weights are log-odds. */
final class Dialogue {
    private static final int SEEDS = 16;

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
    private final Corpus corpus;
    private final TimeTree timeline;
    private final TermIndex index;
    private int visited;

    /** What the candidates of one session have between them. */
    private static final class Session {
        final int[] turnsWithTerm;
        double words = Double.NaN;

        Session(int terms) {
            turnsWithTerm = new int[terms];
        }
    }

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

    /** Brings in the turns around the best candidates, and scores every turn's context. */
    void score() {
        boolean neighbours = pool.ask.uses(Signal.NEIGHBOURS);
        if (neighbours) {
            admitNeighbours();
        }
        List<Candidate> all = pool.ranked();
        List<Candidate> turns = all.stream().filter(candidate -> candidate.turn).toList();
        if (turns.isEmpty()) {
            return;
        }
        Int2ObjectMap<Session> sessions = new Int2ObjectOpenHashMap<>();
        Session[] sessionOf = new Session[turns.size()];
        int[] nodeOf = new int[turns.size()];
        for (int i = 0; i < turns.size(); i++) {
            nodeOf[i] = timeline.session(turns.get(i).leaf);
            sessionOf[i] = sessions.computeIfAbsent(nodeOf[i], node -> new Session(pool.wording.terms.size()));
            count(turns.get(i), sessionOf[i]);
        }
        visited += turns.size();
        double[] rarity = rarity();
        for (int i = 0; i < turns.size(); i++) {
            Candidate turn = turns.get(i);
            int[] around = around(turn);
            double need = need(turn, around);
            if (neighbours) {
                turn.add(Signal.NEIGHBOURS, borrowed(turn, around, need));
            }
            if (pool.ask.uses(Signal.SESSION)) {
                Session session = sessionOf[i];
                if (Double.isNaN(session.words)) {
                    session.words = words(session.turnsWithTerm, relativeSize(nodeOf[i]), rarity);
                }
                turn.add(Signal.SESSION, need * session.words + opening(around));
            }
        }
        if (pool.ask.uses(Signal.SESSION)) {
            all.stream().filter(candidate -> !candidate.turn).forEach(fact -> levelWithTurns(fact, rarity));
        }
    }

    private void admitNeighbours() {
        IntList leaves = new IntArrayList();
        pool.ranked().stream().filter(seed -> seed.turn).limit(SEEDS).forEach(seed -> {
            for (int leaf : around(seed)) {
                if (leaf != Hierarchy.NONE) {
                    leaves.add(leaf);
                }
            }
        });
        pool.admit(leaves);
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

    private static void count(Candidate turn, Session session) {
        for (int t = 0; t < turn.match.length; t++) {
            session.turnsWithTerm[t] += turn.match[t] > 0 ? 1 : 0;
        }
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

    /** A fact has no session. Among turns its own words count again as one, or it would lose to any turn like it. */
    private void levelWithTurns(Candidate fact, double[] rarity) {
        Session alone = new Session(rarity.length);
        count(fact, alone);
        fact.add(Signal.TERMS, words(alone.turnsWithTerm, 0, rarity));
    }
}
