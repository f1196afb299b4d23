package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Terms;
import dev.larch.internal.tree.Hierarchy;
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

/** What the topic tree and its links add to a memory. Weights are log-odds. */
final class Associations {
    private static final int RESCORED = 32;

    /** For each standard deviation of the parent's centroid. */
    private static final double TOPIC = 0.05;

    /** For each standard deviation of the nearest links. A match among matches is less likely to be chance. */
    private static final double COMPANY = 0.15;

    private static final int COMPANIONS = 6;

    /** A fact that scores this much less starts with 1/e of the activation. */
    private static final double TEMPERATURE = 0.5;

    /** The part of its activation that a fact passes on. */
    private static final double PASSED_ON = 0.9;

    /** A link's strength is exponential in its cosine and in the share of rare words that its ends have in common. */
    private static final double SIMILARITY = 7;

    private static final double SHARED_WORDS = 5;

    /** Every fact has nearest neighbours, however unrelated. A link with less than this in all carries nothing. */
    private static final double WEAKEST = 1.5;

    /** Turns get nothing by spreading, so where they compete, facts must not pass them on association alone. */
    private static final double LIFT_AMONG_TURNS = 2;

    private static final int TOP = 10;
    private static final int MAX_LINKS = 16;
    private static final int MAX_OPENED = 12;
    private static final int MAX_PUSHES = 40;
    private static final int MAX_WORDS = 8;
    private static final double FAINT = 0.002;

    private final Pool pool;
    private final ReadOnlyTopicTree topics;
    private final ReadOnlyTermIndex index;
    private final Int2ObjectMap<Edges> opened = new Int2ObjectOpenHashMap<>();

    /** A fact's links to other facts, with strengths that add up to 1. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Edges(int[] leaves, double[] strengths) {}

    Associations(Pool pool) {
        this.pool = pool;
        topics = pool.corpus.topics();
        index = pool.corpus.terms();
    }

    void score() {
        if (pool.ask.uses(Signal.LINKS)) {
            spread();
        }
        List<Candidate> ranked = pool.ranked();
        // Neither share is ever negative, so those further down cannot be wronged by going without.
        List<Candidate> top = ranked.subList(0, Math.min(ranked.size(), RESCORED));
        int[] parents = top.stream()
                .mapToInt(candidate -> topics.parent(candidate.leaf))
                .toArray();
        pool.meaning.question.probe.prefetch(parents);
        for (int i = 0; i < parents.length; i++) {
            Candidate candidate = top.get(i);
            if (pool.ask.uses(Signal.TOPIC) && parents[i] != Hierarchy.ROOT) {
                candidate.add(
                        Signal.TOPIC, TOPIC * Math.max(0, Math.min(candidate.closeness, pool.meaning.of(parents[i]))));
            }
            if (pool.ask.uses(Signal.LINKS)) {
                candidate.add(Signal.LINKS, COMPANY * Math.max(0, company(candidate)));
            }
        }
    }

    private double company(Candidate candidate) {
        int[] links = topics.links(candidate.leaf, COMPANIONS);
        pool.meaning.question.probe.prefetch(links);
        double sum = 0;
        for (int link : links) {
            sum += pool.ask.accepts(link) ? Math.min(candidate.closeness, pool.meaning.of(link)) : 0;
        }
        return sum / COMPANIONS;
    }

    /**
     * Spreads activation from the best facts along links, as personalized PageRank does, so that "jitters make me
     * cancel meetings" follows "coffee gives me jitters". Turns have their dialogue for that.
     */
    private void spread() {
        List<Candidate> ranked = pool.ranked();
        double best = ranked.isEmpty() ? 0 : ranked.get(0).score();
        Int2DoubleOpenHashMap waiting = new Int2DoubleOpenHashMap();
        for (Candidate candidate : ranked) {
            if (!candidate.turn && activation(candidate, best) >= FAINT) {
                waiting.put(candidate.leaf, activation(candidate, best));
            }
        }
        boolean amongTurns = ranked.stream().limit(TOP).anyMatch(candidate -> candidate.turn);
        double maxLift = amongTurns ? LIFT_AMONG_TURNS : Double.MAX_VALUE;
        Int2DoubleMap received = push(waiting);
        IntList reached = new IntArrayList(received.keySet());
        reached.removeIf(leaf -> received.get(leaf) < FAINT);
        pool.admit(reached);
        for (int i = 0; i < reached.size(); i++) {
            Candidate fact = pool.of(reached.getInt(i));
            if (fact != null && fact.score() < best) {
                // Like the chance that either of two causes holds, this never passes the best direct match.
                double own = activation(fact, best);
                double both = own - (1 - own) * Math.expm1(-received.get(reached.getInt(i)));
                fact.add(Signal.LINKS, Math.min(maxLift, best + TEMPERATURE * Math.log(both) - fact.score()));
            }
        }
    }

    private static double activation(Candidate candidate, double best) {
        return Math.exp((candidate.score() - best) / TEMPERATURE);
    }

    private Int2DoubleMap push(Int2DoubleOpenHashMap waiting) {
        Int2DoubleOpenHashMap received = new Int2DoubleOpenHashMap();
        for (int pushes = 0; pushes < MAX_PUSHES; pushes++) {
            int from = strongest(waiting);
            if (from == Hierarchy.NONE) {
                break;
            }
            double passed = PASSED_ON * waiting.remove(from);
            Edges edges = opened.computeIfAbsent(from, this::edges);
            for (int i = 0; i < edges.leaves().length; i++) {
                waiting.addTo(edges.leaves()[i], passed * edges.strengths()[i]);
                received.addTo(edges.leaves()[i], passed * edges.strengths()[i]);
            }
        }
        return received;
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
                .filter(leaf -> !pool.corpus.isTurn(leaf) && pool.ask.accepts(leaf))
                .limit(MAX_LINKS)
                .sorted()
                .toArray();
        double[] strengths = sharedWords(from, leaves);
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < leaves.length; i++) {
            double similarity = pool.meaning.centre.similarity(from, leaves[i]);
            strengths[i] = SHARED_WORDS * strengths[i] + SIMILARITY * similarity;
            most = Math.max(most, strengths[i]);
        }
        double sum = 0;
        for (int i = 0; i < leaves.length; i++) {
            strengths[i] = strengths[i] < WEAKEST ? 0 : Math.exp(strengths[i] - most);
            sum += strengths[i];
        }
        for (int i = 0; sum > 0 && i < leaves.length; i++) {
            strengths[i] /= sum;
        }
        return new Edges(leaves, strengths);
    }

    /** From 0 to 1 for each leaf: how much of the rarest words of another it has. */
    private double[] sharedWords(int from, int[] leaves) {
        List<String> words = Terms.of(pool.corpus.text(from)).stream()
                .distinct()
                .sorted(Comparator.comparingInt(index::frequency))
                .limit(MAX_WORDS)
                .toList();
        double total =
                words.stream().mapToDouble(word -> Math.pow(index.idf(word), 2)).sum();
        double[] shared = new double[leaves.length];
        for (String word : words) {
            pool.wording.addWhereFound(index.postings(word), leaves, Math.pow(index.idf(word), 2) / total, shared);
        }
        return shared;
    }
}
