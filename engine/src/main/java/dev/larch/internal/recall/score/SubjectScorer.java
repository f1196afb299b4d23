package dev.larch.internal.recall.score;

import dev.larch.Tree;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.Hierarchy;
import java.util.Arrays;
import java.util.List;

/** Whether a memory is about what the best matches are about, though it may share no word with the question. */
public final class SubjectScorer implements Scorer {
    private static final int BEST = 6;
    private static final int RESCORED = 64;
    /** A match that scores this much below the best counts 1/e of it. */
    private static final double TEMPERATURE = 3;

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        Hierarchy subjects = pool.search.space.tree(Tree.TOPIC);
        List<Candidate> best = ranked.subList(0, Math.min(BEST, ranked.size()));
        double[] trust = best.stream()
                .mapToDouble(seed -> Math.exp((seed.score - best.get(0).score) / TEMPERATURE))
                .toArray();
        double all = Arrays.stream(trust).sum();
        for (Candidate candidate : ranked.subList(0, Math.min(RESCORED, ranked.size()))) {
            int parent = subjects.parent(candidate.node);
            double like = 0;
            double same = 0;
            for (int i = 0; i < best.size(); i++) {
                int seed = best.get(i).node;
                if (seed != candidate.node) {
                    like += trust[i] * Math.max(0, pool.search.similarity(seed, candidate.node));
                    same += parent != Hierarchy.ROOT && subjects.parent(seed) == parent ? trust[i] : 0;
                }
            }
            pool.add(candidate, Weight.LIKE_BEST, 5 * like / all);
            pool.add(candidate, Weight.SAME_TOPIC, same / all);
        }
    }
}
