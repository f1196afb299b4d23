package dev.larch.internal.rank;

import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.TermIndex;
import dev.larch.internal.text.Terms;
import java.util.List;
import java.util.function.IntToDoubleFunction;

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
    private static final double ENOUGH_WITH_NAME = 0.48;

    /** The mean of a few memories is mostly the hits themselves, so it is believed only as the space grows. */
    private static final int PRIOR_LEAVES = 10;

    private final Corpus corpus;
    private final TermIndex index;
    private final IntToDoubleFunction cosine;
    private final List<String> terms;
    private final double mean;

    Relevance(Corpus corpus, Ask ask, IntToDoubleFunction cosine) {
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
        List<Integer> named = best.stream()
                .filter(node -> !fullName.isEmpty() && fullName.stream().allMatch(term -> has(node, term)))
                .toList();
        List<String> rest =
                terms.stream().filter(term -> !fullName.contains(term)).toList();
        if (named.isEmpty() || rest.isEmpty() || named.stream().anyMatch(corpus::isTurn)) {
            return evidence(best, terms) < ENOUGH;
        }
        return evidence(named, rest) < ENOUGH_WITH_NAME;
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
