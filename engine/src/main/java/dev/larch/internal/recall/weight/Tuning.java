package dev.larch.internal.recall.weight;

import dev.larch.Query;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The weights that a recall is given.
 *
 * @param weights null for those that were fitted for the query's mode
 * @param observer is shown each pool of candidates, so that it can fit weights
 */
public record Tuning(@Nullable Weights weights, @Nullable Consumer<Observation> observer) {
    public static final Tuning SHIPPED = new Tuning(null, null);

    /** One question's degree for each {@link Setting}, and its candidates' ids and measures for each {@link Weight}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Observation(double[] degrees, List<String> ids, List<float[]> measures) {}

    public Weights weights(Query.Mode mode) {
        return weights != null ? weights : Weights.of(mode);
    }

    public boolean observed() {
        return observer != null;
    }

    public void observe(Supplier<Observation> observation) {
        if (observer != null) {
            observer.accept(observation.get());
        }
    }
}
