package dev.larch.internal.recall.weight;

import dev.larch.Query;
import dev.larch.Signal;
import java.util.Arrays;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** One value for each row of the table. Immutable. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every weight of every candidate.
public final class Weights {
    public static final Weights TREE = new Weights(weight -> weight.tree);
    public static final Weights FLAT_HYBRID = new Weights(weight -> weight.flat);

    private final double[] values;

    public Weights(ToDoubleFunction<Weight> value) {
        values = Arrays.stream(Weight.values()).mapToDouble(value).toArray();
    }

    public static Weights of(Query.Mode mode) {
        return mode == Query.Mode.FLAT_HYBRID ? FLAT_HYBRID : TREE;
    }

    public double of(Weight weight) {
        return values[weight.ordinal()];
    }

    /** These weights, with those of some signals at zero. */
    public Weights without(Set<Signal> signals) {
        return signals.isEmpty()
                ? this
                : new Weights(weight -> weight.signal() != null && signals.contains(weight.signal()) ? 0 : of(weight));
    }
}
