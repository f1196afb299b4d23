package dev.larch.bench.speed.index;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one contender did at one size.
 *
 * @param insert the time per vector to build the whole index
 * @param insertComparisons the mean over the second half of the build; 0 if the index does not report them
 * @param hybrid a whole query by terms and vector, with its texts read, for an index that has one
 */
public record IndexResult(
        Contender contender,
        int size,
        String jvm,
        String kernel,
        Timing insert,
        double insertComparisons,
        List<Curve> searches,
        @Nullable Timing hybrid) {

    /**
     * One way of searching, with its effort swept.
     *
     * @param atTarget the least effort that reaches {@link Sweep#TARGET_RECALL}, if any does
     * @param atHighTarget the same for {@link Sweep#HIGH_RECALL}
     */
    public record Curve(
            String name,
            List<Point> sweep,
            @Nullable Point atTarget,
            @Nullable Point atHighTarget) {}

    /** Searches at one effort: the mean recall, comparisons and time of a query. */
    public record Point(int effort, double recall, double comparisons, Timing time) {}
}
