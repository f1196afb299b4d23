package dev.larch;

import java.util.List;

/** Scores a recall's best candidates again, usually with a cross-encoder. */
@FunctionalInterface
public interface Reranker {
    /** Returns one finite score for each text, in order; higher is better. */
    List<Double> score(String query, List<String> texts);

    /**
     * Whether the scores are log-odds, as a cross-encoder's raw output is. They are then blended with the ranking's own
     * score, and a turn is shown with the one before it. By default they have no known scale, and alone decide the order.
     */
    default boolean givesLogOdds() {
        return false;
    }
}
