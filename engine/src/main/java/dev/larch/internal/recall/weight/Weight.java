package dev.larch.internal.recall.weight;

import dev.larch.Signal;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the table of weights, with their starting values. A row with a signal is what one unit of a scorer's
 * measure is worth, in log-odds; {@code bench/run recall --fit} moves it from its start as far as the data bear out. A row
 * without one shapes a measure, and is set by hand.
 */
public enum Weight {
    /** For each standard deviation of cosine, and for each beyond the second. */
    COSINE(Signal.COSINE, 1),
    HIGH_COSINE(Signal.COSINE, 0),
    /** BM25, on a scale halfway between the question's own and that of its best match. */
    TERMS(Signal.TERMS, 3),
    /** The same for filler and for words that frame a question. */
    WEAK_TERMS(Signal.TERMS, 2),
    /** The part of the question's words that it has, by rarity. */
    COVERAGE(Signal.TERMS, 0),
    /** A fact has no session, so its own words count again as one, or it would lose to any turn like it. */
    FACT_TERMS(Signal.TERMS, 0.8),
    /** In a long turn: the part of them in its best sentence, and those that follow each other as in the question. */
    ONE_SENTENCE(Signal.TERMS, 0),
    PHRASES(Signal.TERMS, 0),
    /** Said by the first speaker whom the question names, or a fact about them. */
    SUBJECT(Signal.SPEAKER, 2),
    SUBJECT_OF_SELF(Signal.SPEAKER, 0),
    OTHER_SPEAKER(Signal.SPEAKER, 0.7),
    /** In a turn, the subject's name is mostly a form of address. */
    MENTION(Signal.SPEAKER, 0.3),
    /** Said by the speaker "user", whoever the question is about. */
    USER(Signal.SPEAKER, 1),
    /** Said by the speaker "assistant", when the question asks what "you" said. */
    ADDRESSEE(Signal.SPEAKER, 2.5),
    IN_PERIOD(Signal.DATE, 4),
    /** The same, when the question is about what was said, and not about what was done. */
    SAID_IN_PERIOD(Signal.DATE, 5),
    /** Things are told for some days after they happen. */
    TOLD_AFTER(Signal.DATE, 2),
    SPEAKS_OF_PERIOD(Signal.DATE, 2),
    /** It tells a time, a number or a name, and the question asks for one. */
    TELLS_WHEN(Signal.DATE, 2),
    TELLS_NUMBER(Signal.SALIENCE, 1.5),
    TELLS_NAME(Signal.SALIENCE, 1),
    /** For the logarithms of a piece's numbers of telling terms, and of all terms. */
    SUBSTANCE(Signal.SALIENCE, 0.5),
    LENGTH(Signal.SALIENCE, 0),
    FIRST_PERSON(Signal.SALIENCE, 0.4),
    SECOND_PERSON(Signal.SALIENCE, 0),
    DEED(Signal.SALIENCE, 0),
    NAMES(Signal.SALIENCE, 0.7),
    DATED(Signal.SALIENCE, 0.3),
    ASKS(Signal.SALIENCE, 0),
    ENDS_ASKING(Signal.SALIENCE, -0.5),
    /** Its speaker says something lasting of themselves; and does so, or gives an instruction, when help is asked for. */
    STATEMENT(Signal.SALIENCE, 0),
    BEARS_ON_REQUEST(Signal.SALIENCE, 1),
    INSTRUCTS(Signal.SALIENCE, 1.5),
    /** A turn that runs to pages has a chance to match on each, and is mostly a model's general advice. */
    PAGES(Signal.SALIENCE, -2),
    /** The question's words that a turn lacks and its neighbours have, or the one before it. */
    NEIGHBOUR_TERMS(Signal.NEIGHBOURS, 2),
    PREVIOUS_TERMS(Signal.NEIGHBOURS, 1),
    /** For each standard deviation by which the closest neighbour is closer than the turn itself. */
    CLOSER_NEIGHBOUR(Signal.NEIGHBOURS, 0.5),
    PREVIOUS_COSINE(Signal.NEIGHBOURS, 0),
    NEXT_COSINE(Signal.NEIGHBOURS, 0),
    /** The match of the turn before it: if that asks something, and in any case. */
    ANSWER(Signal.NEIGHBOURS, 0.2),
    PREVIOUS_MATCH(Signal.NEIGHBOURS, 0),
    /** The match of the turn two before it, which in a dialogue is its speaker's own. */
    SECOND_BEFORE_MATCH(Signal.NEIGHBOURS, 0),
    /** The match of a long reply to it, which spells out what a short request is about. */
    REPLY_MATCH(Signal.NEIGHBOURS, 0),
    /** The matches within a few turns, within a dozen, and the question's words that they have. */
    NEAR_MATCHES(Signal.NEIGHBOURS, 0),
    FAR_MATCHES(Signal.NEIGHBOURS, 0),
    PASSAGE_TERMS(Signal.NEIGHBOURS, 0),
    /** The question's words that it is among the first in its session to use. */
    INTRODUCES(Signal.SESSION, 0),
    SESSION_TERMS(Signal.SESSION, 0.8),
    /** For a turn that explains itself: its session's words, as a share of the best session's. */
    BEST_SESSION(Signal.SESSION, 0),
    /** People open a conversation with their news, and a talk with an assistant with their situation. */
    OPENING(Signal.SESSION, 0.6),
    /** How near the best score is that of another turn: in its segment, and within two turns of it. */
    SEGMENT_MATCH(Signal.SESSION, 0),
    NEXT_TO_BEST(Signal.NEIGHBOURS, 0),
    /** 1 for the best of its session or under its topic, 1/2 for the second, and so on. */
    LEADS_SESSION(Signal.SESSION, 0),
    LEADS_TOPIC(Signal.TOPIC, 0),
    /** It stands under a small topic. */
    RARE_TOPIC(Signal.TOPIC, 0),
    /** For each standard deviation of the parent's centroid. */
    TOPIC(Signal.TOPIC, 0.05),
    /** Its cosine with the best matches, and the share of them that stand under its parent. */
    LIKE_BEST(Signal.TOPIC, 0),
    SAME_TOPIC(Signal.TOPIC, 0),
    /** Its cosine with a good match that was said after it. A thing is told in full when it is told first. */
    FIRST_OF_KIND(Signal.TOPIC, 0),
    /** For each standard deviation of the nearest links. A match among matches is less likely to be chance. */
    COMPANY(Signal.LINKS, 0.15),

    /** A plain match, which picks the columns and which turns lend each other, is so much cosine and BM25. */
    PLAIN_COSINE(0.8),
    PLAIN_TERMS(3.3),
    /** What being in the span is worth when a question names one and no subject. Nothing else should outweigh it. */
    WHOLE_SPAN(20),
    /** What being quoted by the span's summaries then adds. */
    QUOTED(0.25),
    /** "What shall I cook today?" is hardly about what was said today. */
    PLANNED(0.2),
    DAYS_OF_TELLING(7),
    /** In an overview of short turns: a turn's own cosine, its topic's, and that topic's being in the question's area. */
    OF_SUBJECT(1.5),
    UNDER_SUBJECT(1),
    IN_AREA(6),
    /** In an overview, a finding that scores this much below the best counts 1/e of it, and further down not at all. */
    OVERVIEW_TEMPERATURE(0.25),
    OUT_OF_OVERVIEW(0.9),
    /** The powers of a term's use among the findings, of a sentence's own relevance, and of its form's appeal. */
    RECURRENCE(1),
    OWN_RELEVANCE(0.5),
    APPEAL(0.25),
    /** What a term is still worth once the overview has it. */
    SAID_AGAIN(0.04),
    /** The tokens that a sentence costs beyond its own, which keeps scraps from winning. */
    LINE_OVERHEAD(10),
    /** A fact counts as a turn with so many telling terms, since someone chose to store it. */
    FACT_SUBSTANCE(20),
    /** A memory is long from so many terms on. */
    PAGE(40),
    /** A session is a meeting from so many turns on, and wholly so at three times as many. */
    LONG_SESSION(40),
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
    final double start;

    Weight(@Nullable Signal signal, double start) {
        this.signal = signal;
        this.start = start;
    }

    Weight(double shape) {
        this(null, shape);
    }

    /** The signal whose share it adds to; null if it shapes a measure. */
    public @Nullable Signal signal() {
        return signal;
    }
}
