package dev.larch.internal.recall.pack;

import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.summary.Appeal;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.SmallTalk;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.objects.Object2DoubleOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Writes a summary for one question: whole sentences of its findings, each chosen for what it adds to those before it,
 * and set out by day. A term weighs as much as the findings that use it are relevant, so what a subject keeps coming
 * back to is said first, and once.
 */
public final class OverviewPacking {
    /** So many findings are worth offering, whatever the number of hits that is wanted. */
    public static final int OFFERED = 512;

    private static final int BLOCKS_OF_ONE = 32;
    private static final int CHARACTERS_READ = 200_000;
    /** What still fits into so few tokens is not worth reading. */
    private static final int SCRAP = 10;

    /** A heading, or what leads up to a list, says nothing alone. */
    private static final Pattern LEADS_IN = Pattern.compile("^#|:\\*{0,2}$");

    private record Offer(Excerpt.Part part, double appeal, int cost, double worth) {}

    private final Rendering rendering;
    private final Weights weights;

    private final Object2DoubleOpenHashMap<String> termWeights = new Object2DoubleOpenHashMap<>();
    private final Set<String> days = new HashSet<>();

    public OverviewPacking(Rendering rendering, Weights weights) {
        this.rendering = rendering;
        this.weights = weights;
    }

    /** With no budget there is nothing to choose. The summaries are those that a model wrote. */
    public Context whole(List<Finding> findings, List<Finding> summaries) {
        return new Context(
                findings, () -> render(summaries.stream().map(this::summary).toList(), findings), List.of());
    }

    /** Takes findings best first, and returns at most {@code k} of them so. A model's summaries may take half the budget. */
    public Context within(List<Finding> findings, List<Finding> summaries, int k, int budget) {
        List<String> written = new ArrayList<>();
        int left = budget;
        for (Finding summary : summaries) {
            int cost = rendering.cost(summary(summary));
            if (left - cost >= budget / 2) {
                written.add(summary(summary));
                left -= cost;
            }
        }
        List<Excerpt> excerpts = new ArrayList<>();
        Queue<Offer> offers = offers(findings, excerpts);
        Deque<Excerpt.Part> chosen = new ArrayDeque<>();
        for (int shown = 0; !offers.isEmpty() && left > SCRAP; ) {
            Offer offer = offers.remove();
            Excerpt excerpt = offer.part().of();
            Offer fresh = offer(offer.part(), offer.appeal(), offer.cost());
            if (!offers.isEmpty() && fresh.worth() < offers.element().worth()) {
                offers.add(fresh);
            } else if (fresh.worth() > 0 && offer.cost() <= left && (shown < k || !excerpt.isEmpty())) {
                boolean opens = excerpt.isEmpty();
                int before = cost(excerpt);
                excerpt.keep(offer.part(), true);
                String day = rendering.day(excerpt.finding);
                int added = cost(excerpt) - before + (days.contains(day) ? 0 : rendering.cost(heading(day)));
                excerpt.keep(offer.part(), added <= left);
                if (added <= left) {
                    left -= added;
                    shown += opens ? 1 : 0;
                    days.add(day);
                    chosen.push(offer.part());
                    offer.part()
                            .terms()
                            .forEach(term ->
                                    termWeights.put(term, termWeights.getDouble(term) * weights.of(Weight.SAID_AGAIN)));
                }
            }
        }
        // A user's counter need not add up over lines, so the budget is checked on the text that is returned.
        while (true) {
            List<Finding> kept = excerpts.stream()
                    .filter(excerpt -> !excerpt.isEmpty())
                    .map(Excerpt::cut)
                    .toList();
            String text = render(kept.isEmpty() ? List.of() : written, kept);
            if (kept.isEmpty() || rendering.tokens().applyAsInt(text) <= budget) {
                return Context.of(findings.subList(0, Math.min(k, findings.size())), kept, text);
            }
            Excerpt.Part last = chosen.pop();
            last.of().keep(last, false);
        }
    }

    private Queue<Offer> offers(List<Finding> findings, List<Excerpt> excerpts) {
        DoubleList relevance = new DoubleArrayList();
        for (int i = 0, read = 0; i < findings.size() && read < CHARACTERS_READ; i++) {
            double below = findings.get(0).score() - findings.get(i).score();
            if (below < weights.of(Weight.OUT_OF_OVERVIEW)) {
                Excerpt excerpt = new Excerpt(findings.get(i), BLOCKS_OF_ONE);
                double relevant = Math.exp(-Math.max(0, below) / weights.of(Weight.OVERVIEW_TEMPERATURE));
                excerpts.add(excerpt);
                relevance.add(relevant);
                read += excerpt.parts.stream()
                        .mapToInt(part -> part.text().length())
                        .sum();
                excerpt.parts.stream()
                        .flatMap(part -> part.terms().stream())
                        .distinct()
                        .filter(term -> !Filler.is(term))
                        .forEach(term -> termWeights.addTo(term, relevant));
            }
        }
        termWeights
                .object2DoubleEntrySet()
                .forEach(entry -> entry.setValue(Math.pow(entry.getDoubleValue(), weights.of(Weight.RECURRENCE))));
        Queue<Offer> offers = new PriorityQueue<>(Comparator.comparingDouble(offer -> -offer.worth()));
        for (int i = 0; i < excerpts.size(); i++) {
            double relevant = Math.pow(relevance.getDouble(i), weights.of(Weight.OWN_RELEVANCE));
            for (Excerpt.Part part : excerpts.get(i).parts) {
                if (SmallTalk.is(part.text(), part.words())
                        || (part.of().parts.size() > 1
                                && LEADS_IN.matcher(part.text()).find())) {
                    continue;
                }
                double appeal = Appeal.of(
                        part.text(),
                        part.words(),
                        part.block().rigid() || part.of().parts.size() == 1);
                offers.add(offer(
                        part, relevant * Math.pow(appeal, weights.of(Weight.APPEAL)), rendering.cost(part.text())));
            }
        }
        return offers;
    }

    private Offer offer(Excerpt.Part part, double appeal, int cost) {
        double added = part.terms().stream().mapToDouble(termWeights::getDouble).sum();
        return new Offer(part, appeal, cost, appeal * added / (cost + weights.of(Weight.LINE_OVERHEAD)));
    }

    private int cost(Excerpt excerpt) {
        return excerpt.isEmpty() ? 0 : rendering.cost(item(excerpt.cut()));
    }

    private String render(List<String> summaries, List<Finding> findings) {
        List<String> lines = new ArrayList<>(summaries);
        String last = "";
        for (Finding finding : findings.stream().sorted(Finding.IN_TIME).toList()) {
            String day = rendering.day(finding);
            if (!day.equals(last)) {
                lines.add(heading(day));
            }
            lines.add(item(finding));
            last = day;
        }
        return String.join("\n", lines);
    }

    private String summary(Finding finding) {
        return rendering.line(finding) + " (sources: " + finding.id() + ")";
    }

    private static String heading(String day) {
        return "[" + day + "]";
    }

    /** The dash keeps a memory without a speaker from passing for a heading. */
    private String item(Finding finding) {
        String line = finding.origin().label() + rendering.undated(finding);
        return line.startsWith("[") ? "- " + line : line;
    }
}
