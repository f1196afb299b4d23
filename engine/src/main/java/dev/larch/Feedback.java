package dev.larch;

import dev.larch.internal.limit.Limits;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a memory served one query. */
public final class Feedback {
    /** What the user did. Each type that raises a memory also counts as a use, which slows its decay. */
    public enum Type {
        /** Approved of it; raises it. */
        LIKE,
        /** Rejected it; lowers it. */
        DISLIKE,
        /** Built an answer on it; raises it a little. */
        USED,
        /** Copied it; raises it a little. */
        COPIED,
        /** Asked again; lowers it a little. */
        RETRIED,
        /** Wrote this memory to correct the answer; raises it. */
        CORRECTION
    }

    private final Type type;
    private final String query;
    private final Instant time;

    private Feedback(Type type, String query, Instant time) {
        this.type = Objects.requireNonNull(type, "type");
        this.query = Limits.query(query);
        this.time = Limits.time("feedback's time", time);
    }

    /** Feedback as an export records it. */
    public static Feedback of(Type type, String query, Instant time) {
        return new Feedback(type, query, time);
    }

    /** What the user did. */
    public Type type() {
        return type;
    }

    /** The query that recalled the memory. */
    public String query() {
        return query;
    }

    /** When the feedback was given. */
    public Instant time() {
        return time;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Feedback feedback
                && type == feedback.type
                && query.equals(feedback.query)
                && time.equals(feedback.time);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, query, time);
    }

    @Override
    public String toString() {
        return "Feedback[" + type + " at " + time + "]";
    }
}
