package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Makes a node's extract from a sample of its leaves and from its children's quotes. A sentence is worth the terms
 * that are common under the node and rare in the space, and a term counts for little once it has been quoted.
 */
public final class Extractor {
    private static final int SAMPLE = 48;
    private static final int FEW = 4;
    private static final int FEWEST_TERMS = 3;
    private static final int LONGEST_SENTENCE = 500;
    private static final double QUOTED_AGAIN = 0.2;
    private static final String SMALL_TALK = "small talk";

    private record Sentence(Extract.Quote quote, Set<String> terms, double appeal, boolean courtesy) {}

    private final SpaceView state;
    private final List<Sentence> sentences = new ArrayList<>();
    private final Vocabulary vocabulary;

    private Extractor(SpaceView state, int leaves, int size) {
        this.state = state;
        vocabulary = new Vocabulary(state.terms(), leaves, size);
    }

    /** The extract of those leaves under an inner node that are in a scope. */
    public static Extract of(Scope scope, Tree tree, int node) {
        return of(scope, tree, node, new Readings());
    }

    /** The same, for one of many nodes that have leaves in common. */
    public static Extract of(Scope scope, Tree tree, int node, Readings readings) {
        IntList leaves = candidates(scope, tree, node);
        int size = scope.state().tree(tree).size(node);
        Extractor extractor = new Extractor(scope.state(), leaves.size(), size);
        double[] centrality = extractor.centrality(leaves);
        for (int i = 0; i < leaves.size(); i++) {
            extractor.read(readings.of(scope.state(), leaves.getInt(i)), centrality[i]);
        }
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

    private void read(List<Reading> leaf, double centrality) {
        for (Reading sentence : leaf) {
            vocabulary.count(sentence.quote().leaf(), sentence.uses());
            sentences.add(new Sentence(
                    sentence.quote(), sentence.terms(), (1 + centrality) * sentence.news(), sentence.courtesy()));
        }
    }

    private String label() {
        String label = vocabulary.label();
        boolean idle = sentences.stream()
                .allMatch(sentence -> state.isTurn(sentence.quote().leaf()));
        return label.isEmpty() && idle && !sentences.isEmpty() ? SMALL_TALK : label;
    }

    private List<Extract.Quote> choose(int count) {
        List<Sentence> left = new ArrayList<>(sentences);
        keepIfAny(left, sentence -> sentence.quote().sentence().length() <= LONGEST_SENTENCE);
        keepIfAny(left, sentence -> !sentence.terms().isEmpty());
        keepIfAny(left, sentence -> !sentence.courtesy());
        keepIfAny(
                left,
                sentence -> sentence.terms().size() >= FEWEST_TERMS
                        || !state.isTurn(sentence.quote().leaf()));
        keepIfAny(left, sentence -> !sentence.quote().sentence().endsWith("?"));
        Map<String, Double> weights = new HashMap<>();
        left.forEach(sentence -> sentence.terms().forEach(term -> weights.computeIfAbsent(term, vocabulary::weight)));
        Set<Sentence> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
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
        return sentence.appeal()
                * sum
                / Math.sqrt(FEWEST_TERMS + sentence.terms().size());
    }
}
