package dev.larch.bench.recall.study;

import dev.larch.bench.data.Dataset;
import dev.larch.bench.recall.method.Found;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The measures of one answer, all in percent. */
final class Scores {
    private Scores() {}

    static double goal(Dataset.Goal goal, List<String> evidence, List<Found> hits) {
        long found = hits.stream().filter(hit -> isEvidence(hit, evidence)).count();
        return switch (goal) {
            case SHARE -> 100.0 * found / evidence.size();
            case ALL -> found == evidence.size() ? 100 : 0;
            case ANY -> found > 0 ? 100 : 0;
        };
    }

    /** With binary gains. */
    static double ndcg(List<String> evidence, List<Found> hits, int k) {
        double gained = 0;
        double ideal = 0;
        for (int rank = 0; rank < k; rank++) {
            double gain = 1 / Math.log(rank + 2.0);
            gained += rank < hits.size() && isEvidence(hits.get(rank), evidence) ? gain : 0;
            ideal += rank < evidence.size() ? gain : 0;
        }
        return 100 * gained / ideal;
    }

    /** Takes whole hits in order, and passes over those that no longer fit. */
    static List<Found> within(int budget, List<Found> hits) {
        List<Found> packed = new ArrayList<>();
        int left = budget;
        for (Found hit : hits) {
            if (hit.tokens() <= left) {
                packed.add(hit);
                left -= hit.tokens();
            }
        }
        return packed;
    }

    /** The F1 of two bags of words or word pairs, as in ROUGE-N. */
    static double overlap(List<String> candidate, List<String> reference) {
        Map<String, Integer> left = new HashMap<>();
        reference.forEach(word -> left.merge(word, 1, Integer::sum));
        int shared = 0;
        for (String word : candidate) {
            shared += left.merge(word, -1, Integer::sum) >= 0 ? 1 : 0;
        }
        return shared == 0 ? 0 : 200.0 * shared / (candidate.size() + reference.size());
    }

    static boolean isEvidence(Found hit, List<String> evidence) {
        return !hit.summary() && evidence.contains(hit.id());
    }
}
