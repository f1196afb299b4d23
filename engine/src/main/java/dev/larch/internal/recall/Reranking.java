package dev.larch.internal.recall;

import dev.larch.Reranker;
import dev.larch.Signal;
import dev.larch.internal.model.Models;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.score.Candidate;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.tree.Hierarchy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets a reranker judge the relevance of one recall's findings. What has happened to a memory is not in its text, so
 * that still counts afterwards.
 */
final class Reranking {
    private static final double JUST_ABOVE = 1e-4;

    /** How many findings a reranker reads at least, if it alone decides the order. */
    private static final int FEWEST_DECIDED = 32;

    /** How many a cross-encoder reads, whatever k is. Those further down are too far behind for a blend to lift. */
    private static final int BLENDED = 24;

    /** What a unit of the cross-encoder's log-odds adds to a score. */
    private static final double WEIGHT = 0.02;

    /** Below these log-odds a cross-encoder sees no answer, and its order among such texts is noise. */
    private static final double NO_ANSWER = -5;

    /** A longer turn says by itself what it is about. */
    private static final int LONGEST_ANSWER = 300;

    private static final int LONGEST_QUESTION = 200;

    private final Models models;
    private final boolean blends;

    /** By finding, the end of the turn before it, if that asks something. */
    private final Map<String, String> answered = new HashMap<>();

    /** The findings that were put first because they are what holds. */
    private final Set<String> holding = new HashSet<>();

    Reranking(Models models, Reranker reranker) {
        this.models = models;
        blends = reranker.givesLogOdds();
    }

    /** How many findings it needs for k hits. */
    int depth(int k) {
        return Math.max(k, blends ? BLENDED : FEWEST_DECIDED);
    }

    /** Copies what it needs beyond a finding, while the lock is held. */
    void note(Finding finding, Candidate candidate, Scope scope) {
        if (!blends || !candidate.isMemory()) {
            return;
        }
        if (candidate.holds) {
            holding.add(finding.key());
        }
        SpaceView state = scope.state();
        int before = candidate.isTurn() && finding.text().length() <= LONGEST_ANSWER
                ? state.timeline().previous(state.slot(candidate.node))
                : Hierarchy.NONE;
        if (before != Hierarchy.NONE && scope.test(before)) {
            String text = state.text(before);
            int cut = text.length() - LONGEST_QUESTION;
            String end = cut <= 0 ? text : text.substring(Math.max(cut, text.indexOf(' ', cut) + 1));
            if (end.chars().anyMatch(sign -> "?？؟".indexOf(sign) >= 0)) {
                answered.put(finding.key(), Lines.attributed(state.speaker(before), end) + "\n");
            }
        }
    }

    /** {@code overview} says that the findings are to cover a subject or a span, and no one of them is the answer. */
    List<Finding> apply(Question question, List<Finding> findings, boolean overview) {
        if (findings.isEmpty() || (blends && (overview || question.subject().isEmpty()))) {
            return findings;
        }
        List<Finding> read = blends ? findings.subList(0, Math.min(BLENDED, findings.size())) : findings;
        List<Double> scores =
                models.rerank(question.text(), read.stream().map(this::passage).toList());
        List<Finding> ranked = blends ? blended(findings, scores) : decided(findings, scores);
        DoubleSummaryStatistics all =
                ranked.stream().mapToDouble(Finding::score).summaryStatistics();
        keepWhatHoldsFirst(ranked, JUST_ABOVE * Math.max(JUST_ABOVE, all.getMax() - all.getMin()));
        ranked.sort(Comparator.comparingDouble(finding -> -finding.score()));
        return ranked;
    }

    /** The shares add up to zero, so findings that were not read keep their place among those that were. */
    private static List<Finding> blended(List<Finding> findings, List<Double> scores) {
        double[] odds =
                scores.stream().mapToDouble(score -> Math.max(NO_ANSWER, score)).toArray();
        double mean = Arrays.stream(odds).average().orElseThrow();
        List<Finding> ranked = new ArrayList<>(findings);
        for (int i = 0; i < odds.length; i++) {
            ranked.set(
                    i, findings.get(i).rescored(Signal.RERANKER, findings.get(i).score() + WEIGHT * (odds[i] - mean)));
        }
        return ranked;
    }

    private static List<Finding> decided(List<Finding> findings, List<Double> scores) {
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
        return ranked;
    }

    /** An outdated memory came after its newer one, so going backwards follows a fact through all its changes. */
    private void keepWhatHoldsFirst(List<Finding> ranked, double step) {
        for (int later = ranked.size() - 1; later > 0; later--) {
            Finding below = ranked.get(later);
            String newer =
                    below.outdated().map(conflict -> conflict.newer().id()).orElse(null);
            for (int i = 0; (newer != null || !holding.isEmpty()) && i < later; i++) {
                Finding above = ranked.get(i);
                boolean outdates = newer != null
                        && above.space().equals(below.space())
                        && (above.id().equals(newer) || above.repeats().contains(newer));
                if ((outdates || holding.contains(above.key())) && above.score() < below.score() + step) {
                    ranked.set(i, above.rescored(Signal.CONFLICT, below.score() + step));
                }
            }
        }
    }

    private String passage(Finding finding) {
        return finding.memory()
                .map(memory -> answered.getOrDefault(finding.key(), "")
                        + Lines.attributed(
                                memory.speaker(), finding.subject().focus().of(memory.text())))
                .orElseGet(finding::text);
    }
}
