package dev.larch.internal.life;

import dev.larch.Feedback;
import dev.larch.internal.entry.Units;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import java.time.Duration;
import java.util.List;

/** Forgetting and consolidation after Hou et al. 2024, with time counted in {@code unit}s. */
public record Decay(Duration unit) {
    /** The unit for eviction and for a note's strength, where ranking does not decay. */
    public static final Decay MONTHLY = new Decay(Duration.ofDays(30));

    private record Trace(double strength, long lastUse) {}

    /** The probability of recall, p = (1 − exp(−r·e^(−t/g))) / (1 − e^(−1)), where {@code fading} is t/g. */
    public static double probability(double relevance, double fading) {
        return Math.expm1(-relevance * Math.exp(-fading)) / Math.expm1(-1);
    }

    /** The time since the last use over the strength, t/g. A pinned memory does not fade. */
    public double fading(Scope scope, Version version) {
        Trace trace = trace(scope, version);
        return version.pinned ? 0 : units(trace.lastUse(), scope.now()) / trace.strength();
    }

    public double strength(Scope scope, Version version) {
        return trace(scope, version).strength();
    }

    /** Each use adds (1 − e^(−t)) / (1 + e^(−t)), which is tanh(t/2). */
    private Trace trace(Scope scope, Version version) {
        List<Feedback> feedback = scope.state().annotations().feedback(version.id);
        double strength = 1;
        long last = version.time;
        if (!feedback.isEmpty()) {
            for (long use : feedback.stream()
                    .filter(Decay::isUse)
                    .mapToLong(given -> Units.micros(given.time()))
                    .sorted()
                    .toArray()) {
                if (use > last && use <= scope.now()) {
                    strength += Math.tanh(units(last, use) / 2);
                    last = use;
                }
            }
        }
        return new Trace(strength, last);
    }

    private static boolean isUse(Feedback feedback) {
        return feedback.type() != Feedback.Type.DISLIKE && feedback.type() != Feedback.Type.RETRIED;
    }

    /** The whole microseconds that so many units fit in. */
    public long micros(double units) {
        return (long) Math.ceil(units * 1000.0 * unit.toMillis());
    }

    /** The units from one time to another, or 0 if that is not later. */
    public double units(long from, long to) {
        return Math.max(0, to - from) / (1000.0 * unit.toMillis());
    }
}
