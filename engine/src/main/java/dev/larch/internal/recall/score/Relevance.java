package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.recall.question.ProperName;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.VectorMath;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Decides whether even the best hits are beside the point. A hit's evidence is its lift, which is how far its cosine is
 * along the way from the space's mean to 1, plus something for the part of the question's words that it has. Embedders
 * differ far less in lift than in cosine.
 */
public final class Relevance {
    private static final int CHECKED = 10;
    private static final int MAX_TERMS = 32;

    /** The mean of a few memories is mostly the hits themselves, so it is believed only as the space grows. */
    private static final int PRIOR_LEAVES = 10;

    private final SpaceView space;
    private final ReadOnlyTermIndex index;
    private final IntToDoubleFunction cosine;
    private final List<String> terms;
    private final double mean;
    private final Question question;
    private final Weights weights;

    public Relevance(SpaceView space, Question question, Weights weights, IntToDoubleFunction cosine) {
        this.question = question;
        this.weights = weights;
        this.space = space;
        this.cosine = cosine;
        index = space.terms();
        mean = VectorMath.dot(space.topics().mean(), question.vector()) * index.size() / (index.size() + PRIOR_LEAVES);
        terms = question.terms().stream()
                .filter(term -> !Filler.is(term) && index.spokenBy(term).size() == 0)
                .limit(MAX_TERMS)
                .toList();
    }

    /** Whether none of the candidates, which come best first, will do. */
    public static boolean isLacking(List<Candidate> ranked, SearchContext search) {
        if (ranked.isEmpty() || isPointedAt(ranked.get(0), search)) {
            return ranked.isEmpty();
        }
        return search.wantsWholeSpan()
                || new Relevance(search.space, search.question, search.weights, search.meaning::cosine)
                        .isLacking(ranked);
    }

    /** Whether a hit is what a question with hardly any words of its own points at, by a date or by the recent turns. */
    private static boolean isPointedAt(Candidate hit, SearchContext search) {
        return search.question.subject().size() <= 3
                && (search.span.saidIn(hit.node) == 1
                        || search.span.spokenOf(hit.node) > 0
                        || hit.share(Signal.RECENT_TURNS) >= search.weights.of(Weight.PLAIN_TERMS));
    }

    /** Whether none of the best hits will do. If stored facts have the full name asked about, only they can. */
    public boolean isLacking(List<Candidate> ranked) {
        List<Integer> best = ranked.stream().limit(CHECKED).map(hit -> hit.node).toList();
        List<String> fullName = question.names().stream()
                .filter(name -> name.terms().size() > 1 && name.isKnownTo(index))
                .findFirst()
                .map(ProperName::terms)
                .orElse(List.of());
        List<String> subject =
                terms.stream().filter(term -> !fullName.contains(term)).toList();
        if (fullName.isEmpty() || subject.isEmpty()) {
            return evidence(best, terms) < weights.of(Weight.RELEVANT);
        }
        Map<Boolean, List<Integer>> named = best.stream()
                .collect(Collectors.partitioningBy(node -> fullName.stream().allMatch(term -> has(node, term))));
        List<Integer> theirs = named.getOrDefault(true, List.of());
        // A turn or a summary can be about someone without naming them.
        if ((theirs.isEmpty() ? best : theirs).stream().anyMatch(node -> node < 0 || space.isTurn(node))) {
            return evidence(best, terms) < weights.of(Weight.RELEVANT);
        }
        double own = strongest(theirs, subject);
        return own < weights.of(Weight.RELEVANT_WITH_NAME)
                || strongest(named.getOrDefault(false, List.of()), subject) > weights.of(Weight.MISTAKEN) * own;
    }

    /** The most evidence that one hit has alone. */
    private double strongest(List<Integer> nodes, List<String> words) {
        return nodes.stream()
                .mapToDouble(node -> evidence(List.of(node), words))
                .max()
                .orElse(0);
    }

    private double evidence(List<Integer> nodes, List<String> words) {
        double lift = 0;
        double coverage = 0;
        for (int node : nodes) {
            lift = Math.max(lift, (cosine.applyAsDouble(node) - mean) / (1 - mean));
            coverage = Math.max(coverage, coverage(node, words));
        }
        // With no words to go by, as for a bare vector, meaning stands in for them.
        return lift + weights.of(Weight.ALL_WORDS) * (words.isEmpty() ? lift : coverage);
    }

    private double coverage(int node, List<String> words) {
        double all = 0;
        double found = 0;
        for (String term : words) {
            // In a small space IDF calls any word that occurs at all common, so it is given a floor.
            double weight = 1 + index.idf(term);
            all += weight;
            found += has(node, term) ? weight : 0;
        }
        return found == 0 ? 0 : found / all;
    }

    /** Whether any piece of a leaf's memory has a term. */
    private boolean has(int node, String term) {
        if (node < 0) {
            return false;
        }
        Postings postings = index.postings(term);
        int at = postings.seek(space.slot(node), 0);
        return at < postings.size() && postings.leaf(at) < space.slot(node) + space.leafCount(node);
    }
}
