package dev.larch.bench.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;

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

    /** Keeps so many questions with evidence, drawn from all spaces, if there are more. */
    public Dataset sample(int questions, long seed) {
        List<Question> all = new ArrayList<>();
        corpora.forEach(corpus -> all.addAll(corpus.answerable()));
        if (all.size() <= questions) {
            return this;
        }
        Collections.shuffle(all, new Random(seed));
        Set<Question> drawn = Set.copyOf(all.subList(0, questions));
        return withQuestions(asked -> asked.stream().filter(drawn::contains).toList());
    }

    Dataset withQuestions(UnaryOperator<List<Question>> change) {
        List<Corpus> changed = corpora.stream()
                .map(corpus -> new Corpus(
                        corpus.name(),
                        corpus.part(),
                        corpus.items(),
                        change.apply(corpus.questions()),
                        corpus.sessionSummaries()))
                .filter(corpus -> !corpus.questions().isEmpty())
                .toList();
        return new Dataset(name, goal, k, changed);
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
