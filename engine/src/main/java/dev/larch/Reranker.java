package dev.larch;

import java.util.List;

/** Scores a recall's best candidates again, usually with a cross-encoder. */
@FunctionalInterface
public interface Reranker {
    /** Returns one finite score for each text, in order; higher is better. */
    List<Double> score(String query, List<String> texts);
}
