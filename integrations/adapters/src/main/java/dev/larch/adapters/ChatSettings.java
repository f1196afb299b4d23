package dev.larch.adapters;

import dev.larch.Gate;
import dev.larch.Query;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * What memory adds to a prompt, and how much of the prompt it may take.
 *
 * @param also the further spaces to recall from, by the name of the user's
 */
public record ChatSettings(
        int windowTokens,
        int recallTokens,
        Function<String, Query.Builder> query,
        Function<String, List<String>> also,
        boolean recallToolResults,
        boolean profile,
        Gate gate) {
    public static final ChatSettings DEFAULT =
            new ChatSettings(3_000, 1_000, Query::builder, user -> List.of(), false, true, question -> true);

    public ChatSettings {
        Arguments.range("window's number of tokens", windowTokens, 1, Integer.MAX_VALUE);
        Arguments.range("recall's number of tokens", recallTokens, 1, Integer.MAX_VALUE);
        Objects.requireNonNull(query, "query");
        Objects.requireNonNull(also, "also");
        Objects.requireNonNull(gate, "gate");
    }

    public ChatSettings withWindowTokens(int other) {
        return new ChatSettings(other, recallTokens, query, also, recallToolResults, profile, gate);
    }

    public ChatSettings withRecallTokens(int other) {
        return new ChatSettings(windowTokens, other, query, also, recallToolResults, profile, gate);
    }

    public ChatSettings withQuery(Function<String, Query.Builder> other) {
        return new ChatSettings(windowTokens, recallTokens, other, also, recallToolResults, profile, gate);
    }

    public ChatSettings withAlso(Function<String, List<String>> other) {
        return new ChatSettings(windowTokens, recallTokens, query, other, recallToolResults, profile, gate);
    }

    public ChatSettings withRecallToolResults(boolean other) {
        return new ChatSettings(windowTokens, recallTokens, query, also, other, profile, gate);
    }

    public ChatSettings withProfile(boolean other) {
        return new ChatSettings(windowTokens, recallTokens, query, also, recallToolResults, other, gate);
    }

    public ChatSettings withGate(Gate other) {
        return new ChatSettings(windowTokens, recallTokens, query, also, recallToolResults, profile, other);
    }
}
