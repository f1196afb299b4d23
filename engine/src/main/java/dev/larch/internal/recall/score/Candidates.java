package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.Source;
import dev.larch.internal.recall.weight.Setting;
import dev.larch.internal.recall.weight.Tuning;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pool of one question's candidates: one for each memory, stood for by the leaf of it that matches best. */
@SuppressWarnings("EnumOrdinal") // Measures and degrees are rows and columns of the table.
public final class Candidates {
    /** Among equals the later memory comes first, as it is the more likely to hold still. */
    private static final Comparator<Candidate> ORDER =
            (a, b) -> a.score != b.score ? Double.compare(b.score, a.score) : Integer.compare(b.node, a.node);
    /** Scores are added up as log-odds, where a good hit has about this much, and are reported over it. */
    private static final double GOOD_HIT = 15;

    final SearchContext search;
    private final List<Scorer> onAdmission;
    private final IntSet seen = new IntOpenHashSet(512);
    private final Int2ObjectMap<Candidate> bySlot = new Int2ObjectOpenHashMap<>(512);
    private final List<Candidate> ranked = new ArrayList<>();
    private final boolean observed;
    private Weights weights;
    private double[] degrees = {};
    private double termScale = Double.NaN;
    /** While no candidate has several leaves, finding one needs no look at its memory, which is seldom in cache. */
    private boolean anySplit;

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    /** Makes an empty pool. The scorers are those that look at one memory alone. */
    public Candidates(SearchContext search, List<Scorer> onAdmission, boolean observed) {
        this.observed = observed;
        weights = search.weights;
        this.search = search;
        this.onAdmission = onAdmission;
    }

    /** Takes in what the sources gather, as far as it is new and passes the filter, and returns all that they gave. */
    public IntList admit(Source... sources) {
        List<Candidate> known = ranked();
        Found best = new Found(new int[known.size()], new float[known.size()], 0);
        for (int i = 0; i < known.size(); i++) {
            best.nodes()[i] = known.get(i).node;
            best.scores()[i] = (float) known.get(i).score;
        }
        IntList leaves = new IntArrayList();
        for (Source source : sources) {
            leaves.addAll(source.gather(best));
        }
        IntList fresh = new IntArrayList(leaves);
        fresh.removeIf(leaf -> !seen.add(leaf) || !search.accepts(leaf));
        fresh.unstableSort(null);
        List<Candidate> admitted = measure(fresh.toIntArray());
        onAdmission.forEach(scorer -> scorer.score(admitted, this));
        for (Candidate candidate : admitted) {
            int slot = search.space.slot(candidate.node);
            Candidate rival = bySlot.get(slot);
            if (rival == null || candidate.plain > rival.plain) {
                bySlot.put(slot, candidate);
                anySplit |= search.space.leafCount(candidate.node) > 1;
                ranked.add(candidate);
            }
        }
        return leaves;
    }

    private List<Candidate> measure(int[] leaves) {
        search.meaning.prefetch(leaves);
        prefetched = search.space.timeline().prefetch(leaves);
        float[][] matches = search.wording.match(leaves);
        List<Candidate> candidates = new ArrayList<>(leaves.length);
        double best = 0;
        for (int i = 0; i < leaves.length; i++) {
            Candidate candidate = new Candidate(Tree.TOPIC, leaves[i]);
            candidate.closeness = search.meaning.of(leaves[i]);
            candidate.match = matches[i];
            candidate.turn = search.space.isTurn(leaves[i]);
            candidate.measures = observed ? new float[Weight.values().length] : null;
            candidates.add(candidate);
            best = Math.max(best, search.wording.score(matches[i]));
        }
        if (Double.isNaN(termScale)) {
            // Halfway between a scale set by the question and one set by its best match, which may be a poor one.
            // Among few memories a word is seldom shared by chance, so it gains more than the cosine does.
            termScale = best == 0 ? 0 : Math.pow(search.matchBoost(), 2) / Math.sqrt(search.wording.norm() * best);
        }
        for (Candidate candidate : candidates) {
            candidate.plain = weight(Weight.PLAIN_COSINE) * candidate.closeness
                    + weight(Weight.PLAIN_TERMS) * termScale * search.wording.score(candidate.match);
        }
        if (degrees.length == 0) {
            degrees = SettingDegrees.of(search, candidates);
            Set<Signal> off = EnumSet.noneOf(Signal.class);
            off.addAll(search.without);
            // "What did we talk about?" resembles turns that speak of talking.
            off.addAll(search.wantsWholeSpan() ? Set.of(Signal.COSINE, Signal.TERMS) : Set.of());
            // What marks the answer to one question in a meeting says little of what its summary needs.
            off.addAll(search.wantsWholeSpan() && degree(Setting.MEETING) > 0.5 ? Set.of(Signal.SALIENCE) : Set.of());
            weights = search.weights.blend(degrees, off);
        }
        return candidates;
    }

    /** Adds a measure to a candidate's score, at its weight. */
    void add(Candidate candidate, Weight weight, double measure) {
        candidate.add(Objects.requireNonNull(weight.signal()), weight(weight) * measure);
        if (candidate.measures != null) {
            candidate.measures[weight.ordinal()] += (float) measure;
        }
    }

    void add(Candidate candidate, Weight weight, boolean holds) {
        add(candidate, weight, holds ? 1 : 0);
    }

    double weight(Weight weight) {
        return weights.of(weight);
    }

    /** What turns BM25 into a measure for this question. */
    double termScale() {
        return termScale;
    }

    /** From 0 to 1: how far the question and its best matches are of a kind. */
    public double degree(Setting setting) {
        return degrees[setting.ordinal()];
    }

    /** What a fit needs to know of this pool. */
    public Tuning.Observation observation() {
        List<Candidate> all = ranked();
        return new Tuning.Observation(
                degrees,
                all.stream()
                        .map(candidate -> search.space.catalog().of(candidate.node).id)
                        .toList(),
                all.stream()
                        .map(candidate -> Objects.requireNonNull(candidate.measures))
                        .toList());
    }

    /** The number of memories. */
    public int size() {
        return bySlot.size();
    }

    /** The candidate for a leaf's memory; null for none, and for {@link Hierarchy#NONE}. */
    public @Nullable Candidate of(int leaf) {
        return leaf == Hierarchy.NONE ? null : bySlot.get(anySplit ? search.space.slot(leaf) : leaf);
    }

    /** All candidates, best first. */
    public List<Candidate> ranked() {
        if (ranked.size() > bySlot.size()) {
            ranked.removeIf(candidate -> !candidate.equals(of(candidate.node)));
        }
        // The order of the last call is nearly right, which the sort makes use of.
        ranked.sort(ORDER);
        return List.copyOf(ranked);
    }

    /** Ends the scoring, and returns the best on the scale that users see. */
    public List<Candidate> finish(int count) {
        List<Candidate> best = ranked().subList(0, Math.min(count, ranked.size()));
        best.forEach(candidate -> candidate.divide(GOOD_HIT));
        return best;
    }
}
