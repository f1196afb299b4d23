package dev.larch.adapters;

import dev.larch.Query;
import java.util.Objects;
import java.util.function.Function;

/** How much of a prompt memory may take, and how a question becomes a query. */
public record ChatSettings(int windowTokens, int recallTokens, Function<String, Query.Builder> query) {
    public static final ChatSettings DEFAULT = new ChatSettings(3_000, 1_000, Query::builder);

    public ChatSettings {
        Arguments.range("window's number of tokens", windowTokens, 1, Integer.MAX_VALUE);
        Arguments.range("recall's number of tokens", recallTokens, 1, Integer.MAX_VALUE);
        Objects.requireNonNull(query, "query");
    }

    public ChatSettings withWindowTokens(int tokens) {
        return new ChatSettings(tokens, recallTokens, query);
    }

    public ChatSettings withRecallTokens(int tokens) {
        return new ChatSettings(windowTokens, tokens, query);
    }

    public ChatSettings withQuery(Function<String, Query.Builder> other) {
        return new ChatSettings(windowTokens, recallTokens, other);
    }
}
