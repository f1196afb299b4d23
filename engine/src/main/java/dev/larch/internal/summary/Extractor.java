package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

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

    /** People tell their news in the first person, and answer someone else's in the second. */
    private static final double TELLS = 1.5;

    private static final Pattern SECOND_PERSON = Pattern.compile("(?i)\\b(?:you|your|ya)\\b");
    private static final Pattern COURTESY = Pattern.compile("(?i)^\\W*(?:hi|hey|hello|bye|thanks|thank you|congrats"
            + "|congratulations|wow|whoa|woah|oh|aw+|ha(?:ha)+|lol|sorry|glad|good (?:morning|luck|to))\\b");

    private record Sentence(Extract.Quote quote, Set<String> terms, double appeal) {}

    private final SpaceState state;
    private final List<Sentence> sentences = new ArrayList<>();
    private final Vocabulary vocabulary;

    private Extractor(SpaceState state, int leaves, int size) {
        this.state = state;
        vocabulary = new Vocabulary(state.terms(), leaves, size);
    }

    /** The extract of those leaves under an inner node that are in a scope. */
    public static Extract of(Scope scope, Tree tree, int node) {
        IntList leaves = candidates(scope, tree, node);
        int size = scope.state().tree(tree).size(node);
        Extractor extractor = new Extractor(scope.state(), leaves.size(), size);
        double[] centrality = extractor.centrality(leaves);
        for (int i = 0; i < leaves.size(); i++) {
            extractor.read(leaves.getInt(i), centrality[i]);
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

    private void read(int leaf, double centrality) {
        for (String sentence : wholeSentences(leaf)) {
            Set<String> terms = vocabulary.read(leaf, sentence);
            // A line out of a page of advice says less about a conversation than a line that was a whole turn.
            double appeal =
                    (1 + centrality) * (state.isTurn(leaf) ? news(sentence) / Math.sqrt(state.leafCount(leaf)) : 1);
            sentences.add(new Sentence(new Extract.Quote(leaf, sentence), terms, appeal));
        }
    }

    private static double news(String sentence) {
        int traits = Trait.of(sentence, Terms.words(sentence));
        return (Trait.FIRST_PERSON.in(traits) ? TELLS : 1)
                * (Trait.DATED.in(traits) ? Math.sqrt(TELLS) : 1)
                / (SECOND_PERSON.matcher(sentence).find() ? TELLS : 1);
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
        keepIfAny(
                left, sentence -> !COURTESY.matcher(sentence.quote().sentence()).find());
        keepIfAny(
                left,
                sentence -> sentence.terms().size() >= FEWEST_TERMS
                        || !state.isTurn(sentence.quote().leaf()));
        keepIfAny(left, sentence -> !sentence.quote().sentence().endsWith("?"));
        Map<String, Double> weights = new HashMap<>();
        left.forEach(sentence -> sentence.terms().forEach(term -> weights.computeIfAbsent(term, vocabulary::weight)));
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
        return sentence.appeal()
                * sum
                / Math.sqrt(FEWEST_TERMS + sentence.terms().size());
    }
}
