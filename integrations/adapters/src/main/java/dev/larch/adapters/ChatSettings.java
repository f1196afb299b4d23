package dev.larch.adapters;

import dev.larch.Query;
import java.util.Objects;
import java.util.function.Function;

/** What memory adds to a prompt, and how much of the prompt it may take. */
public record ChatSettings(
        int windowTokens, int recallTokens, Function<String, Query.Builder> query, boolean recallToolResults) {
    public static final ChatSettings DEFAULT = new ChatSettings(3_000, 1_000, Query::builder, false);

    public ChatSettings {
        Arguments.range("window's number of tokens", windowTokens, 1, Integer.MAX_VALUE);
        Arguments.range("recall's number of tokens", recallTokens, 1, Integer.MAX_VALUE);
        Objects.requireNonNull(query, "query");
    }

    public ChatSettings withWindowTokens(int tokens) {
        return new ChatSettings(tokens, recallTokens, query, recallToolResults);
    }

    public ChatSettings withRecallTokens(int tokens) {
        return new ChatSettings(windowTokens, tokens, query, recallToolResults);
    }

    public ChatSettings withQuery(Function<String, Query.Builder> other) {
        return new ChatSettings(windowTokens, recallTokens, other, recallToolResults);
    }

    public ChatSettings withRecallToolResults(boolean recall) {
        return new ChatSettings(windowTokens, recallTokens, query, recall);
    }
}
