package dev.larch.bench.recall.study;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** One method's outcomes, in the order of the questions. */
record Outcomes(String method, List<Outcome> all) {
    Outcomes where(Predicate<Outcome> test) {
        return new Outcomes(method, all.stream().filter(test).toList());
    }

    Outcomes answerable() {
        return where(outcome -> outcome.question().answerable());
    }

    Outcomes in(String category) {
        return where(outcome -> outcome.question().category().equals(category));
    }

    List<String> distinct(Function<Outcome, String> property) {
        return all.stream().map(property).distinct().sorted().toList();
    }

    int size() {
        return all.size();
    }

    double[] values(String measure) {
        return all.stream().mapToDouble(outcome -> outcome.measure(measure)).toArray();
    }

    double mean(String measure) {
        return Arrays.stream(values(measure)).average().orElseThrow();
    }

    /** The data set's own measure, for each question. */
    double[] scores() {
        return values(Outcome.SCORE);
    }

    double score() {
        return mean(Outcome.SCORE);
    }
}
