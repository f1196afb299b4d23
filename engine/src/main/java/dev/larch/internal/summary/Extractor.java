package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.impl.bag.mutable.HashBag;

/**
 * Makes a node's extract from a sample of its leaves and from its children's quotes. A sentence is worth the terms
 * that are common under the node and rare in the space, and a term counts for little once it has been quoted.
 */
public final class Extractor {
    private static final int SAMPLE = 48;
    private static final int FEW = 4;
    private static final int FEWEST_TERMS = 3;
    private static final int LONGEST_SENTENCE = 500;
    private static final int LABEL_WORDS = 3;
    private static final double QUOTED_AGAIN = 0.2;

    private record Sentence(Extract.Quote quote, Set<String> terms, double centrality) {}

    private final SpaceState state;
    private final List<Sentence> sentences = new ArrayList<>();
    private final MutableBag<String> leavesWithTerm = new HashBag<>();
    private final Map<String, String> spellings = new LinkedHashMap<>();

    private Extractor(SpaceState state) {
        this.state = state;
    }

    /** The extract of those leaves under an inner node that are in a scope. */
    public static Extract of(Scope scope, Tree tree, int node) {
        IntList leaves = candidates(scope, tree, node);
        Extractor extractor = new Extractor(scope.state());
        double[] centrality = extractor.centrality(leaves);
        for (int i = 0; i < leaves.size(); i++) {
            extractor.read(leaves.getInt(i), centrality[i]);
        }
        int size = scope.state().tree(tree).size(node);
        return new Extract(extractor.label(), extractor.choose(Math.min(8, 32 - Integer.numberOfLeadingZeros(size))));
    }

    private static IntList candidates(Scope scope, Tree tree, int node) {
        Hierarchy hierarchy = scope.state().tree(tree);
        IntSet leaves = new IntOpenHashSet(Leaves.sample(hierarchy, node, SAMPLE));
        if (hierarchy.size(node) > SAMPLE) {
            for (int child : hierarchy.children(node)) {
                if (child < 0 && leaves.size() < 2 * SAMPLE) {
                    Extract.stored(scope, tree, child)
                            .ifPresent(extract -> extract.quotes().forEach(quote -> leaves.add(quote.leaf())));
                }
            }
        }
        IntList inScope = IntArrayList.toList(leaves.intStream().filter(scope).sorted());
        if (inScope.size() < FEW && hierarchy.size(node) > SAMPLE) {
            return IntArrayList.toList(Leaves.all(hierarchy, node)
                    .intStream()
                    .filter(scope)
                    .limit(SAMPLE)
                    .sorted());
        }
        return inScope;
    }

    /** Each leaf's mean cosine with the others. */
    private double[] centrality(IntList leaves) {
        double[] means = new double[leaves.size()];
        for (int i = 0; i < means.length; i++) {
            for (int j = 0; j < i; j++) {
                double share = state.topics().similarity(leaves.getInt(i), leaves.getInt(j)) / (means.length - 1);
                means[i] += share;
                means[j] += share;
            }
        }
        return means;
    }

    private void read(int leaf, double centrality) {
        Set<String> all = new HashSet<>();
        for (String sentence : wholeSentences(leaf)) {
            Set<String> terms = new HashSet<>();
            for (Word word : Terms.words(sentence)) {
                if (state.terms().spokenBy(word.term()).size() == 0) {
                    terms.add(word.term());
                    spellings.putIfAbsent(word.term(), sentence.substring(word.start(), word.end()));
                }
            }
            all.addAll(terms);
            sentences.add(new Sentence(new Extract.Quote(leaf, sentence), terms, centrality));
        }
        leavesWithTerm.addAll(all);
    }

    /** A long memory's piece may start or end inside a sentence, which is then left out. */
    private List<String> wholeSentences(int leaf) {
        Version version = state.catalog().of(leaf);
        String before = leaf > version.slot ? state.text(leaf - 1) : "";
        String own = state.text(leaf);
        String text = before + own + (leaf + 1 < version.slot + version.leaves ? state.text(leaf + 1) : "");
        return Sentences.of(text).stream()
                .filter(span -> span.start() >= before.length() && span.end() <= before.length() + own.length())
                .limit(SAMPLE)
                .map(span -> span.of(text))
                .toList();
    }

    private double weight(String term) {
        return state.terms().idf(term) * Math.log1p(leavesWithTerm.occurrencesOf(term));
    }

    private String label() {
        return spellings.entrySet().stream()
                .filter(entry -> entry.getValue().length() <= 30)
                .sorted(Comparator.comparingDouble(entry ->
                        -state.terms().idf(entry.getKey()) * (leavesWithTerm.occurrencesOf(entry.getKey()) - 0.5)))
                .map(Map.Entry::getValue)
                .distinct()
                .limit(LABEL_WORDS)
                .collect(Collectors.joining(", "));
    }

    private List<Extract.Quote> choose(int count) {
        List<Sentence> left = new ArrayList<>(sentences);
        keepIfAny(left, sentence -> sentence.quote().sentence().length() <= LONGEST_SENTENCE);
        keepIfAny(left, sentence -> sentence.terms().size() >= FEWEST_TERMS);
        keepIfAny(left, sentence -> !sentence.quote().sentence().endsWith("?"));
        Map<String, Double> weights = new HashMap<>();
        spellings.keySet().forEach(term -> weights.put(term, weight(term)));
        Set<Sentence> chosen = new HashSet<>();
        while (chosen.size() < count && !left.isEmpty()) {
            Sentence best = Collections.max(left, Comparator.comparingDouble(sentence -> worth(sentence, weights)));
            chosen.add(best);
            best.terms().forEach(term -> weights.computeIfPresent(term, (unused, weight) -> weight * QUOTED_AGAIN));
            left.removeIf(sentence -> best.terms().containsAll(sentence.terms()));
        }
        return sentences.stream()
                .filter(chosen::contains)
                .map(Sentence::quote)
                .distinct()
                .sorted(Comparator.comparingLong(quote -> state.time(quote.leaf())))
                .toList();
    }

    private static void keepIfAny(List<Sentence> sentences, Predicate<Sentence> good) {
        if (sentences.stream().anyMatch(good)) {
            sentences.removeIf(good.negate());
        }
    }

    private static double worth(Sentence sentence, Map<String, Double> weights) {
        double sum = 0;
        for (String term : sentence.terms()) {
            sum += weights.getOrDefault(term, 0.0);
        }
        return (1 + sentence.centrality())
                * sum
                / Math.sqrt(FEWEST_TERMS + sentence.terms().size());
    }
}
