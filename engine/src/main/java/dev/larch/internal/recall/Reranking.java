package dev.larch.internal.recall;

import dev.larch.Signal;
import dev.larch.internal.model.Models;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.summary.Lines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Lets a reranker judge relevance. What has happened to a memory is not in its text, so that still counts afterwards. */
final class Reranking {
    private static final double JUST_ABOVE = 1e-4;

    private Reranking() {}

    static List<Finding> apply(Models models, String question, List<Finding> findings) {
        if (findings.isEmpty()) {
            return findings;
        }
        List<Double> scores = models.rerank(
                question, findings.stream().map(Reranking::passage).toList());
        double spread = Math.max(JUST_ABOVE, Collections.max(scores) - Collections.min(scores));
        double before = findings.stream()
                .mapToDouble(finding -> Math.abs(finding.score()))
                .max()
                .orElseThrow();
        double scale = spread / Math.max(JUST_ABOVE, before);
        List<Finding> ranked = new ArrayList<>();
        for (int i = 0; i < findings.size(); i++) {
            Map<Signal, Double> shares = findings.get(i).signals();
            double life = shares.getOrDefault(Signal.FEEDBACK, 0.0) + shares.getOrDefault(Signal.DECAY, 0.0);
            ranked.add(findings.get(i).rescored(Signal.RERANKER, scores.get(i) + scale * life));
        }
        // An outdated memory came after its newer one, so going backwards follows a fact through all its changes.
        for (int older = ranked.size() - 1; older > 0; older--) {
            double above = ranked.get(older).score() + JUST_ABOVE * spread;
            String id = ranked.get(older)
                    .outdated()
                    .map(conflict -> conflict.newer().id())
                    .orElse(null);
            for (int i = 0; id != null && i < older; i++) {
                Finding newer = ranked.get(i);
                if (newer.space().equals(ranked.get(older).space())
                        && (newer.id().equals(id) || newer.repeats().contains(id))
                        && newer.score() < above) {
                    ranked.set(i, newer.rescored(Signal.CONFLICT, above));
                }
            }
        }
        ranked.sort(Comparator.comparingDouble(finding -> -finding.score()));
        return ranked;
    }

    private static String passage(Finding finding) {
        return finding.memory()
                .map(memory -> Lines.attributed(
                        memory.speaker(), finding.subject().focus().of(memory.text())))
                .orElseGet(finding::text);
    }
}
