package dev.larch.internal.rank;

import dev.larch.internal.text.Filler;
import dev.larch.internal.text.TermIndex;
import dev.larch.internal.text.Terms;
import java.util.List;

/** Decides whether even the best hits are beside the point: neither their meaning nor their words stand out. */
final class Relevance {
    private static final int CHECKED = 10;

    /** Of the way from the space's mean cosine up to 1. Measured so, it is much the same for every embedder. */
    private static final double LEAST_LIFT = 0.25;

    private static final double LEAST_COVERAGE = 0.5;

    /** The mean of a few memories is mostly the hits themselves, so it is believed only as the space grows. */
    private static final int PRIOR_LEAVES = 10;

    private Relevance() {}

    /** Whether the best of a ranking are beside the point, given the highest cosine among them. */
    static boolean isLacking(Corpus corpus, Ask ask, List<Scored> scored, double bestCosine) {
        if (scored.isEmpty()) {
            return true;
        }
        TermIndex index = corpus.terms();
        double mean = Vectors.dot(corpus.topics().mean(), ask.question().vector())
                * index.size()
                / (index.size() + PRIOR_LEAVES);
        if (bestCosine - mean >= LEAST_LIFT * (1 - mean)) {
            return false;
        }
        List<String> terms = Terms.of(ask.question().text()).stream()
                .filter(term -> !Filler.is(term) && index.spokenBy(term).size() == 0)
                .distinct()
                .toList();
        return scored.stream().limit(CHECKED).noneMatch(hit -> covers(hit.node(), terms, index));
    }

    private static boolean covers(int node, List<String> terms, TermIndex index) {
        double all = 0;
        double found = 0;
        for (String term : terms) {
            // In a small space IDF calls any word that occurs at all common, so it only tips the balance.
            double weight = 1 + Math.log1p(index.idf(term));
            all += weight;
            found += node >= 0 && index.postings(term).contains(node) ? weight : 0;
        }
        return found > 0 && found >= LEAST_COVERAGE * all;
    }
}
