package dev.larch.internal.recall.source;

import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Terms;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.ReadOnlyTopicTree;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMaps;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Spreads activation from the best facts along links, as personalized PageRank does, so that "jitters make me cancel
 * meetings" follows "coffee gives me jitters". Turns have their dialogue for that.
 */
public final class LinkSource implements Source {
    private static final int MAX_LINKS = 16;
    private static final int MAX_OPENED = 12;
    private static final int MAX_PUSHES = 40;
    private static final int MAX_WORDS = 8;
    private static final double FAINT = 0.002;

    private final SearchContext search;
    private final double temperature;
    private final Int2DoubleOpenHashMap received = new Int2DoubleOpenHashMap();
    private final ReadOnlyTopicTree topics;
    private final ReadOnlyTermIndex index;
    private final Int2ObjectMap<Edges> opened = new Int2ObjectOpenHashMap<>();

    /** A fact's links to other facts, with strengths that add up to 1. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Edges(int[] leaves, double[] strengths) {}

    /** A fact that scores a temperature less than the best starts with 1/e of the activation. */
    public LinkSource(SearchContext search, double temperature) {
        this.temperature = temperature;
        this.search = search;
        topics = search.space.topics();
        index = search.space.terms();
    }

    @Override
    public IntList gather(Found best) {
        Int2DoubleOpenHashMap waiting = new Int2DoubleOpenHashMap();
        for (int i = 0; i < best.size(); i++) {
            double activation = Math.exp((best.scores()[i] - best.scores()[0]) / temperature);
            if (activation >= FAINT && !search.space.isTurn(best.nodes()[i])) {
                waiting.put(best.nodes()[i], activation);
            }
        }
        push(waiting);
        received.values().removeIf((double activation) -> activation < FAINT);
        return new IntArrayList(received.keySet());
    }

    /** The activation that has reached each gathered fact. */
    public Int2DoubleMap received() {
        return received;
    }

    private void push(Int2DoubleOpenHashMap waiting) {
        for (int pushes = 0; pushes < MAX_PUSHES; pushes++) {
            int from = strongest(waiting);
            if (from == Hierarchy.NONE) {
                break;
            }
            double passed = search.weights.of(Weight.PASSED_ON) * waiting.remove(from);
            Edges edges = opened.computeIfAbsent(from, this::edges);
            for (int i = 0; i < edges.leaves().length; i++) {
                waiting.addTo(edges.leaves()[i], passed * edges.strengths()[i]);
                received.addTo(edges.leaves()[i], passed * edges.strengths()[i]);
            }
        }
    }

    private int strongest(Int2DoubleMap waiting) {
        int strongest = Hierarchy.NONE;
        double most = FAINT;
        for (Int2DoubleMap.Entry entry : Int2DoubleMaps.fastIterable(waiting)) {
            if (entry.getDoubleValue() > most
                    && (opened.size() < MAX_OPENED || opened.containsKey(entry.getIntKey()))) {
                most = entry.getDoubleValue();
                strongest = entry.getIntKey();
            }
        }
        return strongest;
    }

    private Edges edges(int from) {
        int[] leaves = Arrays.stream(topics.links(from))
                .filter(leaf -> !search.space.isTurn(leaf) && search.accepts(leaf))
                .limit(MAX_LINKS)
                .sorted()
                .toArray();
        double[] strengths = sharedWords(from, leaves);
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < leaves.length; i++) {
            double similarity = search.meaning.centre.similarity(from, leaves[i]);
            strengths[i] = search.weights.of(Weight.LINK_WORDS) * strengths[i]
                    + search.weights.of(Weight.LINK_COSINE) * similarity;
            most = Math.max(most, strengths[i]);
        }
        double sum = 0;
        for (int i = 0; i < leaves.length; i++) {
            strengths[i] = strengths[i] < search.weights.of(Weight.WEAKEST_LINK) ? 0 : Math.exp(strengths[i] - most);
            sum += strengths[i];
        }
        for (int i = 0; sum > 0 && i < leaves.length; i++) {
            strengths[i] /= sum;
        }
        return new Edges(leaves, strengths);
    }

    /** From 0 to 1 for each leaf: how much of the rarest words of another it has. */
    private double[] sharedWords(int from, int[] leaves) {
        List<String> words = Terms.of(search.space.text(from)).stream()
                .distinct()
                .sorted(Comparator.comparingInt(index::frequency))
                .limit(MAX_WORDS)
                .toList();
        double total =
                words.stream().mapToDouble(word -> Math.pow(index.idf(word), 2)).sum();
        double[] shared = new double[leaves.length];
        for (String word : words) {
            search.wording.addWhereFound(index.postings(word), leaves, Math.pow(index.idf(word), 2) / total, shared);
        }
        return shared;
    }
}
