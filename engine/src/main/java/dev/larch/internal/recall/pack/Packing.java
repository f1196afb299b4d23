package dev.larch.internal.recall.pack;

import dev.larch.Memory;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns findings into lines of context within a token budget. A sentence is kept whole or not at all. */
public final class Packing {
    /** A memory this short is not pruned to make room for others. */
    private static final int SHORT = 64;

    private static final String GAP = " … ";

    /** A finding as it goes into the context. */
    public record Packed(Finding finding, String line) {}

    private final Lines lines;
    private final ToIntFunction<String> tokens;
    private final Map<String, Double> termWeights;

    /** {@code termWeights} are those of the query's terms, by which sentences are chosen. */
    public Packing(Lines lines, ToIntFunction<String> tokens, Map<String, Double> termWeights) {
        this.lines = lines;
        this.tokens = tokens;
        this.termWeights = termWeights;
    }

    public static String join(List<Packed> packed) {
        return packed.stream().map(Packed::line).collect(Collectors.joining("\n"));
    }

    public Packed whole(Finding finding) {
        return finding.memory().isPresent()
                ? memory(finding, finding.text())
                : summary(finding, finding.subject().sentences());
    }

    /** Packs findings, which come best first, and returns those that fit in the given order. */
    public List<Packed> within(List<Finding> findings, int budget, Comparator<Finding> order) {
        List<Packed> whole = findings.stream().map(this::whole).toList();
        int[] costs = whole.stream().mapToInt(this::cost).toArray();
        int share = Math.max(SHORT, fairShare(costs, budget));
        Set<String> said = new HashSet<>();
        findings.forEach(
                finding -> finding.memory().ifPresent(memory -> quotesOf(memory).forEach(said::add)));
        List<Packed> packed = new ArrayList<>();
        int left = budget;
        for (int i = 0; i < whole.size(); i++) {
            Finding finding = findings.get(i);
            Optional<Packed> fitted = finding.memory().isEmpty()
                    ? newSentences(finding, said, Math.min(share, left))
                    : costs[i] <= Math.min(share, left) ? Optional.of(whole.get(i)) : prune(finding, share, left);
            fitted.ifPresent(packed::add);
            left -= fitted.map(this::cost).orElse(0);
        }
        // A user's counter need not add up over lines, so the budget is checked on the text that is returned.
        while (true) {
            List<Packed> ordered = packed.stream()
                    .sorted(Comparator.comparing(Packed::finding, order))
                    .toList();
            if (ordered.isEmpty() || tokens.applyAsInt(join(ordered)) <= budget) {
                return ordered;
            }
            packed.remove(packed.size() - 1);
        }
    }

    /** The most that one line may cost if all are to fit, when short lines leave their share to long ones. */
    private static int fairShare(int[] costs, int budget) {
        int[] ascending = Arrays.stream(costs).sorted().toArray();
        int left = budget;
        for (int i = 0; i < ascending.length; i++) {
            if (ascending[i] > left / (ascending.length - i)) {
                return left / (ascending.length - i);
            }
            left -= ascending[i];
        }
        return budget;
    }

    private int cost(Packed packed) {
        return tokens.applyAsInt(packed.line() + "\n");
    }

    private Stream<String> quotesOf(Memory memory) {
        return Sentences.of(memory.text()).stream().map(span -> lines.of(memory, span.of(memory.text())));
    }

    /** A summary without what the memories and the summaries before it say. */
    private Optional<Packed> newSentences(Finding finding, Set<String> said, int room) {
        List<String> kept = new ArrayList<>();
        for (String sentence : finding.subject().sentences()) {
            kept.add(sentence);
            if (said.contains(sentence) || cost(summary(finding, kept)) > room) {
                kept.remove(kept.size() - 1);
            }
        }
        said.addAll(kept);
        if (kept.size() == finding.subject().sentences().size()) {
            return kept.isEmpty() ? Optional.empty() : Optional.of(whole(finding));
        }
        return kept.isEmpty()
                ? Optional.empty()
                : Optional.of(summary(finding.withText(String.join("\n", kept)), kept));
    }

    /** The best sentence if it fits what is left, and then the next best up to the share. */
    private Optional<Packed> prune(Finding finding, int share, int left) {
        String text = finding.text();
        List<Span> sentences = Sentences.of(text);
        double[] worth =
                sentences.stream().mapToDouble(span -> worth(span, finding)).toArray();
        int[] bestFirst = IntStream.range(0, worth.length).toArray();
        IntArrays.stableSort(bestFirst, (a, b) -> Double.compare(worth[b], worth[a]));
        BitSet kept = new BitSet();
        int used = cost(memory(finding, ""));
        for (int index : bestFirst) {
            used += tokens.applyAsInt(GAP + sentences.get(index).of(text));
            if (used > (kept.isEmpty() ? left : Math.min(share, left))) {
                break;
            }
            kept.set(index);
        }
        StringBuilder pruned = new StringBuilder();
        kept.stream()
                .forEach(index -> pruned.append(pruned.isEmpty() ? "" : kept.get(index - 1) ? " " : GAP)
                        .append(sentences.get(index).of(text)));
        return kept.isEmpty()
                ? Optional.empty()
                : Optional.of(memory(finding.withText(pruned.toString()), pruned.toString()));
    }

    private double worth(Span sentence, Finding finding) {
        Span focus = finding.subject().focus();
        double inFocus = sentence.start() < focus.end() && sentence.end() > focus.start() ? 1 : 0;
        return inFocus
                + Terms.of(sentence.of(finding.text())).stream()
                        .distinct()
                        .mapToDouble(term -> termWeights.getOrDefault(term, 0.0))
                        .sum();
    }

    private Packed memory(Finding finding, String text) {
        String line = finding.origin().label()
                + lines.of(finding.memory().orElseThrow(), text)
                + (finding.outdated().isPresent() ? " (possibly outdated)" : "")
                + (finding.changedPrerequisites().isEmpty() ? "" : " (a prerequisite has changed)");
        return new Packed(finding, line);
    }

    private static Packed summary(Finding finding, List<String> sentences) {
        return new Packed(
                finding, finding.origin().label() + finding.subject().heading() + " " + String.join(" ", sentences));
    }
}
