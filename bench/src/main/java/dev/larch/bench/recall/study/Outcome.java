package dev.larch.bench.recall.study;

import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Found;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What one method did with one question.
 *
 * @param measures by name; a question without evidence has those of work and flags only
 */
record Outcome(Corpus corpus, Question question, List<Found> found, Map<String, Double> measures, Miss miss) {
    static final String SCORE = "score";
    static final String NDCG = "nDCG";
    static final String COMPARISONS = "comparisons";
    static final String POSTINGS = "postings";
    static final String TIME_NODES = "time nodes";
    static final String FLAGGED = "flagged";
    static final String UNKNOWN_NAME = "unknown name";
    static final String NOTHING_RELEVANT = "nothing relevant";
    static final List<String> WORK = List.of(COMPARISONS, POSTINGS, TIME_NODES);

    /** The first stage at which some evidence was lost, in MemFail's order. */
    enum Miss {
        STORAGE,
        SUMMARY,
        RETRIEVAL,
        NONE
    }

    List<String> hits() {
        return found.stream().map(Found::id).toList();
    }

    double measure(String name) {
        return Objects.requireNonNull(measures.get(name), name);
    }
}
