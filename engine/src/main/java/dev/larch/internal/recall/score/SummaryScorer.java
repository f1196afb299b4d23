package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Scores summaries by the leaves that were found under them, and by what they say. The node of a subject holds most of
 * the good matches and little else; its children hold fewer of them, and its parent more of the rest.
 */
public final class SummaryScorer {
    /** A leaf counts by this power of its lead over chance, which is the last leaf's score or this share of the best. */
    private static final double SHARPNESS = 2;

    private static final double CHANCE = 0.6;

    /** What a stretch of time is worth beside a topic, unless the question names a time. */
    private static final double UNASKED = 0.7;

    /** What the leaves are worth if even the best is a poor match. */
    private static final double IRRELEVANT = 0.25;

    /** The whole space has something of every subject. */
    private static final double WHOLE = 0.5;

    /** A node counts as if it had so many more leaves, since two turns are no subject. */
    private static final int FEW = 4;

    /** How much holding little else matters, beside holding the matches. */
    private static final double FOCUS = 0.4;

    /** What it is worth that a summary says all of the question's subject. */
    private static final double SAID = 0.25;

    /** The best summary scores just below the best memory, so that the two can share a ranking. */
    private static final double BELOW_BEST = 0.85;

    /** The summaries of so many of the best nodes are read. */
    private static final int MOST_READ = 16;

    /** What the summaries say. */
    public interface Wording {
        /** Nodes whose summaries may match though none of their leaves was found. */
        int[] unprompted(Tree tree);

        /** Up to 1 for the words of the question's subject in a node's summary and label, and more for its area. */
        double match(Tree tree, int node);
    }

    private static final class Tally {
        final Tree tree;
        final int node;
        int found;
        int mostUnderOneChild;
        double weight;
        double fit;
        double said;
        boolean unprompted;

        Tally(Tree tree, int node) {
            this.tree = tree;
            this.node = node;
        }
    }

    private SummaryScorer() {}

    /** The best inner nodes for leaves that come best first. A node that adds no leaf to a child's gives way to it. */
    public static List<Candidate> of(
            SpaceView state, List<Candidate> leaves, boolean relevant, Question question, Wording wording) {
        if (leaves.isEmpty()) {
            return List.of();
        }
        double floor = Math.min(0, leaves.get(leaves.size() - 1).score());
        double range = Math.max(Double.MIN_NORMAL, leaves.get(0).score() - floor);
        double chance = Math.min(CHANCE, (leaves.get(leaves.size() - 1).score() - floor) / range);
        double[] weights = leaves.stream()
                .mapToDouble(leaf -> ((leaf.score() - floor) / range - chance) / (1 - chance))
                .map(lead -> Math.pow(Math.max(1e-3, lead), SHARPNESS))
                .toArray();
        List<Tally> tallies = new ArrayList<>();
        LongSet covered = new LongOpenHashSet();
        // Of two nodes with the same leaves, the topic has the better label.
        for (Tree tree : List.of(Tree.TOPIC, Tree.TIME)) {
            for (Tally tally : tally(state.tree(tree), tree, leaves, weights, wording.unprompted(tree))) {
                if ((tally.unprompted || tally.found > tally.mostUnderOneChild)
                        && covered.add(state.tree(tree).fingerprint(tally.node))) {
                    tallies.add(tally);
                }
            }
        }
        boolean timed = !question.times().dates().isEmpty()
                || question.times().sessions().isPresent();
        tallies.sort(Comparator.comparingDouble(tally -> -tally.fit));
        for (int i = 0; i < tallies.size(); i++) {
            Tally tally = tallies.get(i);
            double worth = tally.tree == Tree.TIME && !timed ? UNASKED : 1;
            boolean everything =
                    state.tree(tally.tree).size(tally.node) == state.terms().size();
            worth *= everything && !question.subject().isEmpty() ? WHOLE : 1;
            tally.fit *= worth * (relevant ? 1 : IRRELEVANT);
            if (i < MOST_READ || tally.unprompted) {
                tally.said = worth * SAID * wording.match(tally.tree, tally.node);
            }
        }
        tallies.removeIf(tally -> tally.found <= tally.mostUnderOneChild && tally.said == 0);
        double best = tallies.stream()
                .mapToDouble(tally -> tally.fit + tally.said)
                .max()
                .orElse(1);
        return tallies.stream()
                .map(tally -> candidate(tally, floor, BELOW_BEST * range / best))
                .toList();
    }

    private static Candidate candidate(Tally tally, double floor, double scale) {
        Candidate candidate = new Candidate(tally.tree, tally.node);
        candidate.add(tally.tree == Tree.TOPIC ? Signal.TOPIC : Signal.SESSION, floor + scale * tally.fit);
        candidate.add(Signal.TERMS, scale * tally.said);
        return candidate;
    }

    private static Iterable<Tally> tally(
            Hierarchy tree, Tree name, List<Candidate> leaves, double[] weights, int[] unprompted) {
        Int2ObjectMap<Tally> tallies = new Int2ObjectLinkedOpenHashMap<>();
        double all = 0;
        for (int i = 0; i < weights.length; i++) {
            all += weights[i];
            int below = 0;
            for (int node = tree.parent(leaves.get(i).node); node != Hierarchy.NONE; node = tree.parent(node)) {
                Tally tally = tallies.computeIfAbsent(node, (int id) -> new Tally(name, id));
                tally.weight += weights[i];
                tally.mostUnderOneChild = Math.max(tally.mostUnderOneChild, below);
                below = ++tally.found;
            }
        }
        for (Tally tally : tallies.values()) {
            tally.fit = tally.weight / all * Math.pow(tally.weight / (FEW + tree.size(tally.node)), FOCUS);
        }
        for (int node : unprompted) {
            tallies.computeIfAbsent(node, (int id) -> new Tally(name, id)).unprompted = true;
        }
        return tallies.values();
    }
}
