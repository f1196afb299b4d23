package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.recall.source.LinkSource;
import dev.larch.internal.recall.weight.Weight;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.List;

/** Lifts the facts that activation has reached along links. */
public record ActivationScorer(LinkSource links) implements Scorer {
    private static final int TOP = 10;

    /** The temperature on the scale of this pool's scores, which grows with the weight of the cosine. */
    public static double temperature(Candidates pool) {
        return pool.weight(Weight.TEMPERATURE)
                * Math.max(1, pool.weight(Weight.COSINE) / pool.weight(Weight.PLAIN_COSINE));
    }

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        if (ranked.isEmpty()) {
            return;
        }
        double best = ranked.get(0).score;
        double temperature = temperature(pool);
        boolean amongTurns = ranked.stream().limit(TOP).anyMatch(Candidate::isTurn);
        double most = amongTurns ? pool.weight(Weight.LIFT_AMONG_TURNS) : Double.MAX_VALUE;
        for (Int2DoubleMap.Entry received : links.received().int2DoubleEntrySet()) {
            Candidate fact = pool.of(received.getIntKey());
            if (fact != null && fact.score < best) {
                // Like the chance that either of two causes holds, this never passes the best direct match.
                double own = Math.exp((fact.score - best) / temperature);
                double both = own - (1 - own) * Math.expm1(-received.getDoubleValue());
                fact.add(Signal.LINKS, Math.min(most, best + temperature * Math.log(both) - fact.score));
            }
        }
    }
}
