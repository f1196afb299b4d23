package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.state.Areas;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Makes a node's extract from a bounded sample of its leaves, and from the best sentences that its children keep. */
public final class Extractor {
    static final String SMALL_TALK = "Small talk";

    private static final int SAMPLE = 64;
    private static final int FEW = 4;

    /** The most sentences that a node takes over from its children, and the most that it keeps for its parent. */
    private static final int INHERITED = 128;

    private static final int KEPT = 32;

    /** A summary grows by so many words each time its node doubles, up to a limit. */
    private static final double WORDS_PER_DOUBLING = 18.4;

    private static final int MOST_WORDS = 160;

    /** What a phrase gains by belonging to an area, and a name, of which the classifier knows nothing. */
    private static final double TOPICAL = 0.2;

    private static final double NAMED = 0.25;

    private Extractor() {}

    /** The extract of those leaves under an inner node that are in a scope. */
    public static Extract of(Scope scope, Tree tree, int node) {
        return of(scope, tree, node, new Readings());
    }

    /** The same, for one of many nodes that have leaves in common. */
    public static Extract of(Scope scope, Tree tree, int node, Readings readings) {
        SpaceView state = scope.state();
        int size = state.tree(tree).size(node);
        IntList leaves = sample(scope, state.tree(tree), node);
        List<Reading> sentences = new ArrayList<>();
        leaves.forEach((int leaf) -> sentences.addAll(readings.of(state, leaf)));
        boolean idle = isIdle(state, leaves, sentences);
        if (size > SAMPLE) {
            inherited(scope, tree, node).stream()
                    .filter(quote -> scope.test(quote.leaf()) && !leaves.contains(quote.leaf()))
                    .sorted(Comparator.comparingInt(Extract.Quote::leaf))
                    .forEach(quote -> sentences.add(Reading.of(state, quote, state.leafCount(quote.leaf()) == 1)));
        }
        Area area = tree == Tree.TOPIC && !idle ? Area.of(state, leaves, readings) : Area.NONE;
        Vocabulary vocabulary = new Vocabulary(state.terms(), size, sentences);
        List<Reading> kept = Coverage.choose(sentences, vocabulary, area, Math.min(KEPT, FEW + size / 2));
        List<Phrase> phrases = vocabulary.phrases(phrase -> fit(state, area, phrase));
        return new Extract(
                area,
                idle
                        ? List.of(SMALL_TALK)
                        : phrases.stream().map(Phrase::written).toList(),
                vocabulary.needsTwo(phrases),
                kept.stream().map(Reading::quote).toList(),
                shown(state, kept, sentences, size));
    }

    /** "Camping" names a topic better than "blast" does, above all one that is about the outdoors. */
    private static double fit(SpaceView state, Area area, Phrase phrase) {
        if (phrase.isName()) {
            return 1 + NAMED;
        }
        float[] areas = Areas.of(Classifier.of(state.settings().embedder()).labels(phrase.written()));
        double any = 0;
        for (float each : areas) {
            any = Math.max(any, each);
        }
        return 1 + TOPICAL * (any + area.in(areas));
    }

    /** Whether hardly any of these turns tells anything. */
    private static boolean isIdle(SpaceView state, IntList leaves, List<Reading> sentences) {
        long telling = sentences.stream()
                .filter(sentence -> !sentence.terms().isEmpty())
                .mapToInt(sentence -> sentence.quote().leaf())
                .distinct()
                .count();
        return !sentences.isEmpty()
                && telling * FEW < leaves.size()
                && leaves.intStream().allMatch(state::isTurn);
    }

    private static IntList sample(Scope scope, Hierarchy tree, int node) {
        IntList leaves = IntArrayList.toList(
                Leaves.sample(tree, node, SAMPLE).intStream().filter(scope).sorted());
        if (leaves.size() < FEW && tree.size(node) > SAMPLE) {
            return IntArrayList.toList(
                    Leaves.inScope(scope, tree, node, SAMPLE).intStream().sorted());
        }
        return leaves;
    }

    /** Each child gives its first sentences, by its share of the leaves. */
    private static List<Extract.Quote> inherited(Scope scope, Tree name, int node) {
        Hierarchy tree = scope.state().tree(name);
        return Arrays.stream(tree.children(node))
                .filter(child -> child < 0)
                .boxed()
                .flatMap(child -> Extract.stored(scope, name, child).stream()
                        .flatMap(extract -> extract.kept().stream())
                        .limit(1 + (long) (INHERITED - KEPT) * tree.size(child) / tree.size(node)))
                .limit(INHERITED)
                .toList();
    }

    /** The first sentences that fill the summary's length, as they were said. */
    private static List<Integer> shown(SpaceView state, List<Reading> kept, List<Reading> all, int size) {
        double room = Math.min(MOST_WORDS, WORDS_PER_DOUBLING * Math.log(1.0 + size) / Math.log(2));
        List<Integer> shown = new ArrayList<>();
        for (int i = 0; i < kept.size() && (i == 0 || room >= kept.get(i).length() / 2.0); i++) {
            shown.add(i);
            room -= kept.get(i).length() + 1;
        }
        shown.sort(Comparator.<Integer>comparingLong(
                        i -> state.time(kept.get(i).quote().leaf()))
                .thenComparingInt(i -> kept.get(i).quote().leaf())
                .thenComparingInt(i -> all.indexOf(kept.get(i))));
        return shown;
    }

    /** The extract to store for a node. One that has a single child, as a day often has, takes the child's. */
    public static Extract toStore(Scope scope, Tree name, int node, Readings readings) {
        Hierarchy tree = scope.state().tree(name);
        return Optional.of(node)
                .filter(parent -> tree.hasOnlyInnerChild(parent))
                .map(parent -> tree.children(parent)[0])
                .filter(child -> scope.state().summaries(name).extracts().fresh(child, scope.now()))
                .flatMap(child -> Extract.stored(scope, name, child))
                .orElseGet(() -> of(scope, name, node, readings));
    }
}
