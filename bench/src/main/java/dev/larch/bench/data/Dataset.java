package dev.larch.bench.data;

import java.util.List;

/** Spaces that are scored together, and the headline measure that their protocol sets: {@code goal} in the top k. */
public record Dataset(String name, Goal goal, int k, List<Corpus> corpora) {
    /** How much of a question's evidence has to come back. */
    public enum Goal {
        SHARE,
        ALL,
        ANY
    }

    public Dataset {
        if (corpora.stream().allMatch(corpus -> corpus.answerable().isEmpty())) {
            throw new DataException(name + " has no question with evidence, so there is nothing to score.");
        }
    }

    /** Keeps the first spaces only. */
    public Dataset first(int spaces) {
        return new Dataset(name, goal, k, corpora.stream().limit(spaces).toList());
    }

    public Dataset withK(int hits) {
        return new Dataset(name, goal, hits, corpora);
    }

    /** One sentence that defines {@link #measure}. */
    public String meaning() {
        return measure() + " is the percentage of "
                + switch (goal) {
                    case SHARE -> "a question's evidence";
                    case ALL -> "questions with all their evidence";
                    case ANY -> "questions with the answer";
                }
                + " in the top " + k + ".";
    }

    public String measure() {
        return switch (goal) {
            case SHARE -> "recall@" + k;
            case ALL -> "all@" + k;
            case ANY -> "top-" + k;
        };
    }
}
