package dev.larch.internal.recall;

import dev.larch.Hit;
import dev.larch.Node;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.internal.recall.pack.Context;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.recall.pack.OverviewPacking;
import dev.larch.internal.recall.pack.RankedPacking;
import dev.larch.internal.recall.pack.Rendering;
import dev.larch.internal.recall.weight.Weights;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a search's findings into the recall that the query asked for: in its order, and within a budget. */
record Answering(Query query, Rendering rendering, Weights weights, Recaller.Searched searched) {
    /** Whether the context is a summary of the findings, and not the findings one by one. */
    static boolean isOverview(Query query, SearchReport report) {
        return report.overview()
                && query.view() == Query.View.MEMORIES
                && query.order() != Query.Order.GENERAL_TO_SPECIFIC
                && !query.prerequisites();
    }

    /** Takes findings best first: k of them, or for an overview more. */
    Recall answer(Collection<Finding> hits, OptionalInt budget) {
        List<Finding> inOrder = withPrerequisites(hits);
        Comparator<Finding> order = order(inOrder);
        Context context = isOverview(query, searched.work()) ? overview(List.copyOf(hits), budget) : null;
        if (context == null || context.hits().isEmpty()) {
            context = ranked(hits.stream().limit(query.k()).toList(), budget, order);
        }
        List<Hit> ordered =
                context.hits().stream().sorted(order).map(Hit.class::cast).toList();
        return new RecallResult(
                query.text(), ordered, context.text(), context.leftOut(), rendering.tokens(), searched.work());
    }

    private Context overview(List<Finding> hits, OptionalInt budget) {
        OverviewPacking packing = new OverviewPacking(rendering, weights);
        List<Finding> summaries = searched.work().summaries();
        return budget.isEmpty()
                ? packing.whole(hits.subList(0, Math.min(hits.size(), query.k())), summaries)
                : packing.within(hits, summaries, query.k(), budget.getAsInt());
    }

    private Context ranked(List<Finding> hits, OptionalInt budget, Comparator<Finding> order) {
        // The hits get the budget first, and their prerequisites what is left.
        Set<String> asked = hits.stream().map(Finding::key).collect(Collectors.toSet());
        List<Finding> findings = Stream.concat(
                        hits.stream(), withPrerequisites(hits).stream().filter(step -> !asked.contains(step.key())))
                .toList();
        RankedPacking packing = new RankedPacking(rendering, searched.termWeights());
        return budget.isEmpty()
                ? packing.whole(findings.stream().sorted(order).toList())
                : packing.within(findings, budget.getAsInt(), order);
    }

    private Comparator<Finding> order(List<Finding> byRelevance) {
        Map<String, Integer> places = new HashMap<>();
        byRelevance.forEach(finding -> places.put(finding.key(), places.size()));
        return switch (query.order()) {
            case RELEVANCE -> Comparator.comparingInt(finding -> places.getOrDefault(finding.key(), 0));
            case TIME -> Finding.IN_TIME;
            case GENERAL_TO_SPECIFIC ->
                Comparator.comparingInt(
                        finding -> -finding.node().map(Node::size).orElse(0));
        };
    }

    /** A step that is a hit itself keeps its score, wherever it has to stand. */
    private static List<Finding> withPrerequisites(Collection<Finding> hits) {
        Map<String, Finding> ordered = new LinkedHashMap<>();
        for (Finding hit : hits) {
            hit.subject().prerequisites().forEach(step -> ordered.putIfAbsent(step.key(), step));
            ordered.put(hit.key(), hit);
        }
        return List.copyOf(ordered.values());
    }
}
