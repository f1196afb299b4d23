package dev.larch.bench.data;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question and what is known of its answer. A method is shown only the query and when it was asked.
 *
 * @param evidence ids of the memories that answer it; none if the store cannot
 * @param budget the tokens of context that it may take
 */
public record Question(
        String query,
        List<String> evidence,
        String category,
        @Nullable String answer,
        @Nullable Instant asked,
        int budget) {
    static final int USUAL_BUDGET = 1000;

    public Question(
            String query, List<String> evidence, String category, @Nullable String answer, @Nullable Instant asked) {
        this(query, evidence, category, answer, asked, USUAL_BUDGET);
    }

    public Question {
        evidence = evidence.stream().distinct().toList();
    }

    public boolean answerable() {
        return !evidence.isEmpty();
    }
}
