package dev.larch.internal.rank;

import dev.larch.Signal;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One question, ready to be ranked against.
 *
 * @param question the question, whose text may be empty
 * @param recentTurns the turns before it, oldest first
 * @param now the moment that "last week" counts from, in the zone that dates are meant in
 * @param without the signals that are switched off
 * @param accept the leaves that may be returned or lend their score to others; null for all
 */
public record Ask(
        Embedded question,
        List<Embedded> recentTurns,
        ZonedDateTime now,
        Set<Signal> without,
        @Nullable IntPredicate accept) {
    boolean uses(Signal signal) {
        return !without.contains(signal);
    }

    boolean accepts(int leaf) {
        return accept == null || accept.test(leaf);
    }

    /** A text with its unit vector. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Embedded(String text, float[] vector) {}
}
