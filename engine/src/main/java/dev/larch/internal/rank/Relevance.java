package dev.larch.internal.rank;

import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Terms;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Decides whether even the best hits are beside the point. A hit's evidence is its lift, which is how far its cosine is
 * along the way from the space's mean to 1, plus something for the part of the question's words that it has. Embedders
 * differ far less in lift than in cosine.
 */
final class Relevance {
    private static final int CHECKED = 10;
    private static final int MAX_TERMS = 32;
    private static final double ALL_WORDS = 0.4;
    private static final double ENOUGH = 0.35;

    /** Someone's full name alone makes a memory of them look near, whatever is asked. */
    private static final double ENOUGH_WITH_NAME = 0.45;

    /** A question whose subject fits a fact about someone else this much better has the wrong person. */
    private static final double MISTAKEN = 1.1;

    /** The mean of a few memories is mostly the hits themselves, so it is believed only as the space grows. */
    private static final int PRIOR_LEAVES = 10;

    private final SpaceView corpus;
    private final ReadOnlyTermIndex index;
    private final IntToDoubleFunction cosine;
    private final List<String> terms;
    private final double mean;

    Relevance(SpaceView corpus, Ask ask, IntToDoubleFunction cosine) {
        this.corpus = corpus;
        this.cosine = cosine;
        index = corpus.terms();
        mean = Vectors.dot(corpus.topics().mean(), ask.question().vector())
                * index.size()
                / (index.size() + PRIOR_LEAVES);
        terms = Terms.of(ask.question().text()).stream()
                .filter(term -> !Filler.is(term) && index.spokenBy(term).size() == 0)
                .distinct()
                .limit(MAX_TERMS)
                .toList();
    }

    /** Whether none of the best hits will do. If stored facts have the full name asked about, only they can. */
    boolean isLacking(List<Scored> scored, List<String> fullName) {
        List<Integer> best = scored.stream().limit(CHECKED).map(Scored::node).toList();
        List<String> subject =
                terms.stream().filter(term -> !fullName.contains(term)).toList();
        if (fullName.isEmpty() || subject.isEmpty()) {
            return evidence(best, terms) < ENOUGH;
        }
        Map<Boolean, List<Integer>> named = best.stream()
                .collect(Collectors.partitioningBy(node -> fullName.stream().allMatch(term -> has(node, term))));
        List<Integer> theirs = named.getOrDefault(true, List.of());
        // A turn or a summary can be about someone without naming them.
        if ((theirs.isEmpty() ? best : theirs).stream().anyMatch(node -> node < 0 || corpus.isTurn(node))) {
            return evidence(best, terms) < ENOUGH;
        }
        double own = strongest(theirs, subject);
        return own < ENOUGH_WITH_NAME || strongest(named.getOrDefault(false, List.of()), subject) > MISTAKEN * own;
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
        return lift + ALL_WORDS * (words.isEmpty() ? lift : coverage);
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
        int at = postings.seek(corpus.slot(node), 0);
        return at < postings.size() && postings.leaf(at) < corpus.slot(node) + corpus.leafCount(node);
    }
}
