package dev.larch.internal.recall.score;

import dev.larch.Tree;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.Hierarchy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Whether a memory is about what the best matches are about, though it may share no word with the question. */
public final class SubjectScorer implements Scorer {
    private static final int BEST = 6;
    /** Beyond this cosine two memories are no more of one subject, only more alike in wording. */
    private static final double AKIN = 0.5;

    private static final int RESCORED = 64;
    /** A match that scores this much below the best counts 1/e of it. */
    private static final double TEMPERATURE = 5;

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        Hierarchy subjects = pool.search.space.tree(Tree.TOPIC);
        // What is well said but beside the point must not set the subject.
        List<Candidate> best = ranked.stream()
                .limit(RESCORED)
                .sorted(Comparator.comparingDouble(seed -> -seed.score - seed.plain))
                .limit(BEST)
                .toList();
        double[] trust = best.stream()
                .mapToDouble(seed ->
                        Math.exp((seed.score + seed.plain - best.get(0).score - best.get(0).plain) / TEMPERATURE))
                .toArray();
        double all = Arrays.stream(trust).sum();
        for (Candidate candidate : ranked.subList(0, Math.min(RESCORED, ranked.size()))) {
            int parent = subjects.parent(candidate.node);
            double like = 0;
            double same = 0;
            double first = 0;
            for (int i = 0; i < best.size(); i++) {
                int seed = best.get(i).node;
                // A match counts for itself too, or its own vote would lift others past it.
                double near = trust[i]
                        * (seed == candidate.node
                                ? AKIN
                                : Math.max(0, Math.min(AKIN, pool.search.similarity(seed, candidate.node))));
                like += near;
                first = Math.max(first, candidate.turn && seed > candidate.node ? near : 0);
                same += parent != Hierarchy.ROOT && subjects.parent(seed) == parent ? trust[i] : 0;
            }
            pool.add(candidate, Weight.LIKE_BEST, 5 * like / all);
            pool.add(candidate, Weight.SAME_TOPIC, same / all);
            pool.add(candidate, Weight.FIRST_OF_KIND, 2 * first);
        }
    }
}
