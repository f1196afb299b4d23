package dev.larch.internal.recall.source;

import dev.larch.Signal;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Stems;
import dev.larch.internal.tree.topic.ListedFilter;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** BM25 over a question's terms, reading a bounded number of postings. */
public final class TermMatch {

    private static final int MAX_TERMS = 32;
    private static final int FILTER_SAMPLE = 16;
    private static final int POSTINGS_PER_SEEK = 2;

    /** Thai is the first script without spaces in Unicode. */
    private static final char FIRST_UNSPACED = 0x0E00;

    /** A term that some leaf has. Its weight is its IDF times its share, which is below 1 if it is from a recent turn or is one of a word's two forms. */
    public record Term(String text, Postings postings, double share, double weight, Kind kind) {}

    /** Where a term comes from, and how much it says. */
    public enum Kind {
        TELLING,
        WEAK,
        RECENT
    }

    /** Rarest first. */
    private final List<Term> terms;

    private final ReadOnlyTermIndex index;
    private final double k1;
    private final double b;
    private final double meanLength;
    private double askedWeight;
    private long read;

    TermMatch(SearchContext search, List<String> asked, double leaning) {
        index = search.space.terms();
        k1 = search.weights.of(Weight.BM25_K1);
        b = search.weights.of(Weight.BM25_B);
        meanLength = index.meanLength();
        List<Term> all = new ArrayList<>();
        if (search.uses(Signal.TERMS)) {
            Stems.lookedUp(search.question.text(), search.question.words(), asked, index)
                    .ifPresentOrElse(
                            shares -> shares.forEach((term, share) -> add(term, share, Kind.TELLING, all)),
                            () -> asked.forEach(
                                    term -> add(term, 1, Question.isWeak(term) ? Kind.WEAK : Kind.TELLING, all)));
            addRecent(search, new HashSet<>(asked), leaning, all);
        }
        all.sort(Comparator.comparingDouble(term -> -term.weight()));
        terms = new ArrayList<>(all.subList(0, Math.min(all.size(), MAX_TERMS)));
        terms.sort(Comparator.comparingInt(term -> term.postings().size()));
    }

    private void addRecent(SearchContext search, Set<String> seen, double share, List<Term> all) {
        List<Question.RecentTurn> turns = search.question.recentTurns();
        for (int age = 0; share > 0 && age < turns.size(); age++) {
            for (String term : turns.get(turns.size() - 1 - age).terms()) {
                if (!Filler.is(term) && seen.add(term)) {
                    add(term, share, Kind.RECENT, all);
                }
            }
            share *= search.weights.of(Weight.RECENT_FADE);
        }
    }

    private void add(String term, double share, Kind kind, List<Term> all) {
        Postings postings = index.postings(term);
        if (postings.size() > 0) {
            all.add(new Term(term, postings, share, share * index.idf(term), kind));
        }
        // In a script without spaces, most unknown terms are pairs that straddle two words.
        if (kind == Kind.TELLING && (postings.size() > 0 || term.charAt(0) < FIRST_UNSPACED)) {
            askedWeight += share * index.idf(term);
        }
    }

    public List<Term> terms() {
        return terms;
    }

    /** The postings read so far; a look-up counts as one. */
    public long read() {
        return read;
    }

    /** The length of the vector of weights. Scores over it are alike for short and long questions. */
    public double norm() {
        return Math.sqrt(terms.stream()
                .mapToDouble(term -> term.weight() * term.weight())
                .sum());
    }

    /** From 0 to 1: the part of the question, unknown words included, that a BM25 score accounts for. */
    public double coverage(double score) {
        return askedWeight == 0 ? 0 : Math.min(1, score / askedWeight);
    }

    /**
     * BM25 scores of leaves that have the rarer terms. Terms are read whole, rarest first, while the budget lasts. The
     * first that does not fit gives its newest leaves, and the rest are left to {@link #match}.
     */
    Int2DoubleMap gather(int budget, @Nullable IntPredicate accept) {
        long total = terms.stream().mapToLong(term -> term.postings().size()).sum();
        Int2DoubleOpenHashMap scores = new Int2DoubleOpenHashMap((int) Math.min(total, budget));
        double left = budget;
        int next = 0;
        while (next < terms.size() && left >= 1) {
            Term term = terms.get(next);
            int size = term.postings().size();
            double passing = size <= left ? 1 : passing(term.postings(), accept);
            int from = (int) Math.max(0, size - left / passing);
            if (accept instanceof ListedFilter listed && listed.cost() < (size - from) / POSTINGS_PER_SEEK) {
                scoreListed(term, from, listed, scores);
            } else {
                scoreAll(term, from, accept, scores);
            }
            left -= (size - from) * passing;
            if (from > 0) {
                break;
            }
            next++;
        }
        return scores;
    }

    private void scoreAll(Term term, int from, @Nullable IntPredicate accept, Int2DoubleOpenHashMap scores) {
        Postings postings = term.postings();
        for (int at = from; at < postings.size(); at++) {
            int leaf = postings.leaf(at);
            if (accept == null || accept.test(leaf)) {
                scores.addTo(leaf, term.weight() * saturated(postings.count(at), leaf));
            }
        }
        read += postings.size() - from;
    }

    /** The same by looking up the few leaves that a filter lets through. */
    private void scoreListed(Term term, int from, ListedFilter listed, Int2DoubleOpenHashMap scores) {
        Postings postings = term.postings();
        int at = from;
        for (int leaf : listed.leaves()) {
            at = postings.seek(leaf, at);
            if (at < postings.size() && postings.leaf(at) == leaf && listed.test(leaf)) {
                scores.addTo(leaf, term.weight() * saturated(postings.count(at), leaf));
            }
        }
        read += listed.leaves().length;
    }

    /** An estimate of the share of postings that pass a filter. The others are cheap, so they spend less budget. */
    private double passing(Postings postings, @Nullable IntPredicate accept) {
        if (accept == null) {
            return 1;
        }
        int passed = 0;
        for (int i = 0; i < FILTER_SAMPLE; i++) {
            passed += accept.test(postings.leaf((int) ((long) i * postings.size() / FILTER_SAMPLE))) ? 1 : 0;
        }
        read += FILTER_SAMPLE;
        return Math.max(0.25, passed) / FILTER_SAMPLE;
    }

    /** For each of some leaves in rising order, how strongly it has each term: 0 if not, and about 1 if once. */
    public float[][] match(int[] leaves) {
        float[][] matches = new float[leaves.length][terms.size()];
        for (int t = 0; t < terms.size(); t++) {
            Postings postings = terms.get(t).postings();
            int at = 0;
            for (int i = 0; i < leaves.length && at < postings.size(); i++) {
                at = postings.seek(leaves[i], at);
                read++;
                if (at < postings.size() && postings.leaf(at) == leaves[i]) {
                    matches[i][t] = (float) saturated(postings.count(at), leaves[i]);
                }
            }
        }
        return matches;
    }

    /** The BM25 score of a match. */
    public double score(float[] match) {
        double sum = 0;
        for (int t = 0; t < match.length; t++) {
            sum += terms.get(t).weight() * match[t];
        }
        return sum;
    }

    /** The part of that from one kind of term. */
    public double score(float[] match, Kind kind) {
        double sum = 0;
        for (int t = 0; t < match.length; t++) {
            if (match[t] > 0 && terms.get(t).kind() == kind) {
                sum += terms.get(t).weight() * match[t];
            }
        }
        return sum;
    }

    /** Adds a weight to the sum of each of some leaves, in rising order, that is among the postings. */
    void addWhereFound(Postings postings, int[] leaves, double weight, double[] sums) {
        int at = 0;
        for (int i = 0; i < leaves.length && at < postings.size(); i++) {
            at = postings.seek(leaves[i], at);
            read++;
            if (at < postings.size() && postings.leaf(at) == leaves[i]) {
                sums[i] += weight;
            }
        }
    }

    private double saturated(int count, int leaf) {
        return count * (k1 + 1) / (count + k1 * (1 - b + b * index.length(leaf) / meanLength));
    }
}
