package dev.larch.internal.recall.weight;

import dev.larch.Signal;
import org.jspecify.annotations.Nullable;

/**
 * The table of weights. A row with a signal is what one unit of a scorer's measure is worth, in log-odds, for the tree
 * mode and for flat-hybrid. A row without one shapes a measure.
 */
public enum Weight {
    /** For each standard deviation of cosine. Without neighbours and links, a memory's own is worth more. */
    COSINE(Signal.COSINE, 0.8, 1),
    /** BM25, on a scale halfway between the question's own and that of its best match. */
    TERMS(Signal.TERMS, 3.3, 3.3),
    RECENT_COSINE(Signal.RECENT_TURNS, 0.8, 1),
    RECENT_TERMS(Signal.RECENT_TURNS, 3.3, 3.3),
    /** Said by the first speaker whom the question names, or a fact about them. */
    SUBJECT(Signal.SPEAKER, 2, 2),
    OTHER_SPEAKER(Signal.SPEAKER, 0.7, 0.7),
    /** In a turn, the subject's name is mostly a form of address. */
    MENTION(Signal.SPEAKER, 0.3, 0.3),
    IN_PERIOD(Signal.DATE, 4, 4),
    /** It tells a time, and the question asks for one. */
    TELLS_WHEN(Signal.DATE, 2, 2),
    /** For the logarithm of a turn's number of telling terms. */
    SUBSTANCE(Signal.SALIENCE, 0.5, 0.5),
    FIRST_PERSON(Signal.SALIENCE, 0.4, 0.4),
    NAMES(Signal.SALIENCE, 0.7, 0.7),
    DATED(Signal.SALIENCE, 0.3, 0.3),
    ENDS_ASKING(Signal.SALIENCE, -0.5, -0.5),
    /** Someone chose to store a fact, so it counts as much as a turn that tells something. */
    FACT(Signal.SALIENCE, 2, 2),
    /** A turn that runs to pages has a chance to match on each, and is mostly a model's general advice. */
    PAGES(Signal.SALIENCE, -2, -2),
    /** The question's words that a turn lacks and its neighbours have. */
    NEIGHBOUR_TERMS(Signal.NEIGHBOURS, 3.3, 0),
    /** For each standard deviation by which the closest neighbour is closer than the turn itself. */
    CLOSER_NEIGHBOUR(Signal.NEIGHBOURS, 0.5, 0),
    /** The part of a question's own score that goes to the turn after it. */
    ANSWER(Signal.NEIGHBOURS, 0.2, 0),
    SESSION_TERMS(Signal.SESSION, 0.8, 0),
    /** A fact has no session. Its own words count again as one, or it would lose to any turn like it. */
    FACT_AS_SESSION(Signal.TERMS, 0.8, 0),
    /** People open a conversation with their news. */
    OPENING(Signal.SESSION, 0.6, 0),
    /** For each standard deviation of the parent's centroid. */
    TOPIC(Signal.TOPIC, 0.05, 0),
    /** For each standard deviation of the nearest links. A match among matches is less likely to be chance. */
    COMPANY(Signal.LINKS, 0.15, 0),
    ACTIVATION(Signal.LINKS, 1, 0),

    /** BM25's k1. Turns seldom repeat a word for emphasis, so counts and lengths matter less than in documents. */
    BM25_K1(0.8),
    BM25_B(0.3),
    /** How much of being near everything is taken off. All of it would turn a question away from the main topic. */
    BLANDNESS(0.5),
    /** Each recent turn counts this much of the one after it. */
    RECENT_FADE(0.5),
    /** A fact with less of the question than this shares its words mostly by chance. */
    CONVINCING_COVERAGE(0.6),
    /** How much of a word a turn borrows from each neighbour. An answer leaves out what was just said. */
    LENT_BY_SECOND_BEFORE(0.6),
    LENT_BY_BEFORE(0.7),
    LENT_BY_AFTER(0.4),
    LENT_BY_SECOND_AFTER(0.3),
    /** Turns of more terms than this explain themselves, and borrow less. */
    SHORT_TURN(20),
    /** A fact that scores this much less starts with 1/e of the activation. */
    TEMPERATURE(0.5),
    /** The part of its activation that a fact passes on. */
    PASSED_ON(0.9),
    /** A link's strength is exponential in its cosine and in the share of rare words that its ends have in common. */
    LINK_COSINE(7),
    LINK_WORDS(5),
    /** Every fact has nearest neighbours, however unrelated. A link with less than this in all carries nothing. */
    WEAKEST_LINK(1.5),
    /** Turns get no activation, so where they compete, facts must not pass them on association alone. */
    LIFT_AMONG_TURNS(2),
    /** The share of the scores' range for each e-fold of repeats. */
    REINFORCEMENT(0.02),
    /** The likeness of two queries from which a rating counts. */
    SIMILAR_QUERY(0.75),
    /** What use, copying or a retry counts, beside a like or dislike. */
    IMPLICIT_RATING(0.4),
    /** A correction is about a kind of task, so it reaches further than a rating of one answer. */
    SIMILAR_TASK(0.45),
    SAME_TASK(0.7),
    /** What having all of the question's words adds to the evidence that a hit is relevant. */
    ALL_WORDS(0.4),
    RELEVANT(0.35),
    /** Someone's full name alone makes a memory of them look near, whatever is asked. */
    RELEVANT_WITH_NAME(0.45),
    /** A question whose subject fits a fact about someone else this much better has the wrong person. */
    MISTAKEN(1.1),
    /** Between spaces, what having all of the question's words counts beside a hit's cosine. */
    ACROSS_WORDS(0.2),
    /** Between spaces, what its own score counts, which knows of dates, speakers and feedback. */
    ACROSS_SCORE(0.5),
    /** How far a hit is drawn to its space's best, since a space that has the answer often has more of it. */
    ACROSS_BEST(0.5),
    /** The lead of the space that was asked, which "my" and "last time" mostly mean. */
    ACROSS_HOME(0.1),
    /** The share of the scores' range within which a later change goes before the best hit. */
    CHANGE_REACH(0.3),
    /** The score from which an entry of the profile bears on a request: its likeness, and the four rows below. */
    ENTRY_BEARS(0.33),
    ENTRY_TOPIC(0.2),
    /** To overlook an allergy costs more than to overlook a taste. */
    CONSTRAINT_TOPIC(0.35),
    ENTRY_KEY(0.5),
    ENTRY_TERM(0.05);

    private final @Nullable Signal signal;
    final double tree;
    final double flat;

    Weight(@Nullable Signal signal, double tree, double flat) {
        this.signal = signal;
        this.tree = tree;
        this.flat = flat;
    }

    Weight(double shape) {
        this(null, shape, shape);
    }

    /** The signal whose share it adds to; null if it shapes a measure. */
    public @Nullable Signal signal() {
        return signal;
    }
}
