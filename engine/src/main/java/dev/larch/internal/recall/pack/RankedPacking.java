package dev.larch.internal.recall.pack;

import dev.larch.internal.summary.Appeal;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Word;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits findings into a budget best first, cutting a long one down to the blocks that bear on the question. */
public final class RankedPacking {
    /** A memory this short is not cut to make room for others. */
    private static final int SHORT = 64;
    /** No line is shorter: its date alone takes most of it. */
    private static final int SMALLEST_LINE = 8;
    /** The sentence after one that matches often holds the answer, and a heading says what follows it. */
    private static final double FOLLOWS = 0.4;

    private record Line(Finding finding, String text) {}

    private final Rendering rendering;
    private final Map<String, Double> termWeights;

    /** {@code termWeights} are those of the query's terms, by which blocks are chosen. */
    public RankedPacking(Rendering rendering, Map<String, Double> termWeights) {
        this.rendering = rendering;
        this.termWeights = termWeights;
    }

    public Context whole(List<Finding> ordered) {
        return new Context(
                ordered, () -> ordered.stream().map(rendering::line).collect(Collectors.joining("\n")), List.of());
    }

    /** Packs findings, which come best first, and returns those that fit in the given order. */
    public Context within(List<Finding> findings, int budget, Comparator<Finding> order) {
        int share = Math.max(SHORT, fairShare(findings, budget));
        Set<String> said =
                findings.stream().allMatch(finding -> finding.memory().isPresent()) ? Set.of() : quotes(findings);
        List<Line> packed = new ArrayList<>();
        int left = budget;
        for (int i = 0; i < findings.size() && (packed.isEmpty() || left >= SMALLEST_LINE); i++) {
            Finding finding = findings.get(i);
            Optional<Line> fitted = finding.memory().isEmpty()
                    ? newSentences(finding, said, Math.min(share, left))
                    : fit(finding, share, left, packed.isEmpty());
            fitted.ifPresent(packed::add);
            left -= fitted.map(line -> rendering.cost(line.text())).orElse(0);
        }
        // A user's counter need not add up over lines, so the budget is checked on the text that is returned.
        while (true) {
            List<Line> ordered = packed.stream()
                    .sorted(Comparator.comparing(Line::finding, order))
                    .toList();
            String text = ordered.stream().map(Line::text).collect(Collectors.joining("\n"));
            if (ordered.isEmpty() || rendering.tokens().applyAsInt(text) <= budget) {
                return Context.of(findings, ordered.stream().map(Line::finding).toList(), text);
            }
            packed.remove(packed.size() - 1);
        }
    }

    /** The most that one line may cost if all are to fit, when short lines leave their share to long ones. */
    private int fairShare(List<Finding> findings, int budget) {
        int[] ascending = findings.stream()
                .mapToInt(finding -> rendering.cost(
                        finding.memory().isEmpty()
                                ? rendering.line(finding)
                                : rendering.lines().of(finding.memory().get(), finding.text())))
                .sorted()
                .toArray();
        int left = budget;
        for (int i = 0; i < ascending.length; i++) {
            if (ascending[i] > left / (ascending.length - i)) {
                return left / (ascending.length - i);
            }
            left -= ascending[i];
        }
        return budget;
    }

    private Set<String> quotes(List<Finding> findings) {
        return findings.stream()
                .flatMap(finding -> finding.memory().stream())
                .flatMap(memory -> Sentences.of(memory.text()).stream()
                        .map(span -> rendering.lines().of(memory, span.of(memory.text()))))
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** A summary without what the memories and the summaries before it say. */
    private Optional<Line> newSentences(Finding finding, Set<String> said, int room) {
        List<String> kept = new ArrayList<>();
        for (String sentence : finding.subject().sentences()) {
            kept.add(sentence);
            if (said.contains(sentence) || rendering.cost(rendering.summary(finding, kept)) > room) {
                kept.remove(kept.size() - 1);
            }
        }
        said.addAll(kept);
        Finding cut = kept.size() == finding.subject().sentences().size()
                ? finding
                : finding.withText(String.join("\n", kept));
        return kept.isEmpty() ? Optional.empty() : Optional.of(new Line(cut, rendering.summary(finding, kept)));
    }

    /** All of it; or its best block if that fits what is left, and then the next best up to the share. */
    private Optional<Line> fit(Finding finding, int share, int left, boolean first) {
        int room = Math.min(share, left);
        if (rendering.cost(finding.text()) <= room && cost(finding) <= room) {
            return Optional.of(line(finding));
        }
        Excerpt excerpt = new Excerpt(finding);
        List<Excerpt.Part> best = bestFirst(excerpt);
        for (Excerpt.Part part : best) {
            boolean alone = excerpt.isEmpty();
            excerpt.keep(part, true);
            if (rendering.cost(part.text()) > left || cost(excerpt.cut()) > (alone ? left : room)) {
                excerpt.keep(part, false);
                break;
            }
        }
        if (!excerpt.isEmpty()) {
            return Optional.of(line(excerpt.cut()));
        }
        // Only what cannot fit any other way is cut inside: a transcript without stops, say.
        boolean runsOn = !best.isEmpty()
                && !best.get(0).block().rigid()
                && rendering.cost(best.get(0).text()) > SHORT;
        return runsOn && (first || left >= SHORT) ? window(best.get(0), room) : Optional.empty();
    }

    /** Without the blocks that say nothing, unless all are such. */
    private List<Excerpt.Part> bestFirst(Excerpt excerpt) {
        Int2DoubleMap worth = new Int2DoubleOpenHashMap();
        double before = 0;
        for (Excerpt.Part part : excerpt.parts) {
            double matched = part.terms().stream()
                    .mapToDouble(term -> termWeights.getOrDefault(term, 0.0))
                    .sum();
            int substance = Filler.substance(part.words());
            double appeal = Appeal.of(part.text(), part.words(), part.block().rigid());
            double telling = appeal * Math.min(substance, 8) / 8;
            worth.put(
                    part.index(),
                    substance == 0
                            ? 0
                            : matched * Math.min(1, 0.3 + appeal)
                                    + FOLLOWS * before
                                    + telling
                                    + (part.inFocus() ? 1 : 0));
            before = matched;
        }
        List<Excerpt.Part> parts = new ArrayList<>(excerpt.parts);
        parts.sort(Comparator.comparingDouble(part -> -worth.get(part.index())));
        return parts.stream().anyMatch(part -> worth.get(part.index()) > 0)
                ? parts.stream().filter(part -> worth.get(part.index()) > 0).toList()
                : parts;
    }

    /** The widest stretch that fits, around the word that counts most. */
    private Optional<Line> window(Excerpt.Part part, int room) {
        List<Word> words = part.words();
        Span focus = part.of().finding.subject().focus();
        int offset = part.block().span().start();
        int centre = IntStream.range(0, words.size())
                .boxed()
                .max(Comparator.<Integer>comparingDouble(i ->
                                termWeights.getOrDefault(words.get(i).term(), 0.0)
                                        + (focus.overlaps(new Span(
                                                        offset + words.get(i).start(),
                                                        offset + words.get(i).end()))
                                                ? 0.5
                                                : 0))
                        .thenComparing(Comparator.reverseOrder()))
                .orElse(-1);
        int fits = -1;
        for (int fails = words.size(); fails - fits > 1; ) {
            int reach = (fits + fails) / 2;
            if (cost(part.of().window(part, centre, reach)) <= room) {
                fits = reach;
            } else {
                fails = reach;
            }
        }
        return fits < 1 ? Optional.empty() : Optional.of(line(part.of().window(part, centre, fits)));
    }

    private Line line(Finding finding) {
        return new Line(finding, rendering.line(finding));
    }

    private int cost(Finding finding) {
        return rendering.cost(rendering.line(finding));
    }
}
