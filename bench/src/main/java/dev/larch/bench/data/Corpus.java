package dev.larch.bench.data;

import java.util.List;
import java.util.Map;

/**
 * The memories of one space, in the order to store them, and the questions about them.
 *
 * @param part the share of the data set that it is also reported under, or empty
 * @param sessionSummaries reference summaries by session, for scoring only
 */
public record Corpus(
        String name, String part, List<Item> items, List<Question> questions, Map<String, String> sessionSummaries) {

    /** The part that nothing is tuned on. */
    public static final String HELD_OUT = "held out";

    public Corpus(String name, List<Item> items, List<Question> questions) {
        this(name, "", items, questions, Map.of());
    }

    public List<Question> answerable() {
        return questions.stream().filter(Question::answerable).toList();
    }
}
