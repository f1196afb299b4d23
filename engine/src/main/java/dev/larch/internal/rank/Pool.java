package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Trait;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The candidates for one question, each scored by the signals that look at one memory alone. Weights are log-odds. */
final class Pool {
    private static final double TERMS = 3.3;

    /** A fact with less of the question than this shares its words mostly by chance. A turn's context may have the rest. */
    private static final double CONVINCING_COVERAGE = 0.6;

    private static final double SUBJECT = 2;
    private static final double OTHER_SPEAKER = 0.7;
    private static final double MENTION = 0.3;
    private static final double DATE = 4;
    private static final double TELLS_WHEN = 2;

    final SpaceView corpus;
    final Ask ask;
    final Meaning meaning;
    final Wording wording;
    final Dates dates;
    private final Cues cues;
    private final double cosineWeight;
    private final IntSet seen = new IntOpenHashSet(512);
    private final Int2ObjectMap<Candidate> bySlot = new Int2ObjectOpenHashMap<>(512);
    private final List<Candidate> ranked = new ArrayList<>();
    private double termWeight = Double.NaN;

    /** While no candidate has several leaves, finding one needs no look at its memory, which is seldom in cache. */
    private boolean anyLong;

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    /** Makes an empty pool, in which each standard deviation of cosine is worth the given weight. */
    Pool(SpaceView corpus, Ask ask, Probe probe, double cosineWeight) {
        this.cosineWeight = cosineWeight;
        this.corpus = corpus;
        this.ask = ask;
        cues = new Cues(corpus.terms(), ask);
        meaning = new Meaning(corpus, ask, probe, cues.leaning);
        wording = new Wording(corpus.terms(), ask, cues);
        dates = new Dates(corpus.timeline(), ask);
    }

    /**
     * Takes in the best leaves by meaning, by words and by date.
     *
     * @param depth the least number of memories to hold afterwards, if so many pass the filter
     * @param width how many leaves each source gives
     */
    void fill(int depth, int width, int postingBudget, BiFunction<Probe, Integer, Found> search) {
        IntList leaves = new IntArrayList();
        collectByWords(Math.max(depth, 2 * width), postingBudget, leaves);
        dates.collect(2 * width, leaves);
        int size = corpus.terms().size();
        for (long wanted = Math.max(depth, width); ; wanted *= 4) {
            int count = (int) Math.min(wanted, size);
            int found = meaning.collect(probe -> search.apply(probe, count), leaves);
            admit(leaves);
            // The pieces of a few long memories can fill a whole search.
            if (bySlot.size() >= depth || found < count || count == size) {
                return;
            }
        }
    }

    private void collectByWords(int count, int budget, IntList leaves) {
        Int2DoubleMap scores = wording.gather(budget, ask.accept());
        double unit = wording.norm() / TERMS;
        LongHeapPriorityQueue best = new LongHeapPriorityQueue();
        for (Int2DoubleMap.Entry entry : Int2DoubleMaps.fastIterable(scores)) {
            int leaf = entry.getIntKey();
            double score = entry.getDoubleValue();
            if (scores.size() > count) {
                score += unit * (speaker(leaf) + date(leaf));
            }
            // Positive floats sort like their bits.
            long key = (long) Float.floatToRawIntBits((float) score) << Integer.SIZE | leaf;
            if (best.size() < count) {
                best.enqueue(key);
            } else if (key > best.firstLong()) {
                best.dequeueLong();
                best.enqueue(key);
            }
        }
        while (!best.isEmpty()) {
            leaves.add((int) best.dequeueLong());
        }
    }

    /** Scores those of the leaves that are new and pass the filter. */
    void admit(IntList leaves) {
        int[] fresh = new int[leaves.size()];
        int count = 0;
        for (int i = 0; i < leaves.size(); i++) {
            int leaf = leaves.getInt(i);
            if (seen.add(leaf) && ask.accepts(leaf)) {
                fresh[count++] = leaf;
            }
        }
        fresh = Arrays.copyOf(fresh, count);
        Arrays.sort(fresh);
        meaning.question.probe.prefetch(fresh);
        prefetched = corpus.timeline().prefetch(fresh);
        float[][] matches = wording.match(fresh);
        if (Double.isNaN(termWeight)) {
            termWeight = termWeight(matches);
        }
        for (int i = 0; i < count; i++) {
            Candidate candidate = score(fresh[i], matches[i]);
            Candidate rival = bySlot.get(candidate.slot);
            if (rival == null || candidate.direct() > rival.direct()) {
                bySlot.put(candidate.slot, candidate);
                anyLong |= candidate.pieces > 1;
                ranked.add(candidate);
            }
        }
    }

    private double termWeight(float[][] matches) {
        double best = 0;
        for (float[] match : matches) {
            best = Math.max(best, wording.score(match, false) + wording.score(match, true));
        }
        if (best == 0) {
            return 0;
        }
        // Halfway between a scale set by the question and one set by its best match, which may be a poor one.
        return TERMS / Math.sqrt(wording.norm() * best);
    }

    private double words(Candidate candidate) {
        double score = wording.score(candidate.match, false);
        double convincing = candidate.turn ? 1 : Math.min(1, wording.coverage(score) / CONVINCING_COVERAGE);
        return termWeight * score * convincing * convincing;
    }

    private Candidate score(int leaf, float[] match) {
        Candidate candidate = new Candidate(corpus, leaf, meaning.of(leaf), match);
        double recent = meaning.ofRecent(leaf);
        candidate.add(Signal.COSINE, cosineWeight * (candidate.closeness - recent));
        candidate.add(Signal.TERMS, words(candidate));
        candidate.add(Signal.RECENT_TURNS, cosineWeight * recent + termWeight * wording.score(match, true));
        candidate.add(Signal.SPEAKER, Math.max(speaker(leaf), mention(candidate)));
        candidate.add(Signal.DATE, date(leaf));
        if (cues.asksWhen && corpus.terms().has(leaf, Trait.DATED)) {
            candidate.add(Signal.DATE, TELLS_WHEN);
        }
        if (ask.uses(Signal.SALIENCE)) {
            candidate.add(
                    Signal.SALIENCE,
                    Salience.of(candidate, corpus.terms(), wording.coverage(wording.score(match, false))));
        }
        return candidate;
    }

    private double speaker(int leaf) {
        for (int i = 0; i < cues.speakers.size(); i++) {
            if (cues.speakers.get(i).contains(leaf)) {
                return i == 0 ? SUBJECT : OTHER_SPEAKER;
            }
        }
        return 0;
    }

    /** A fact about the subject is as good as their own words. In a turn, their name is mostly a form of address. */
    private double mention(Candidate candidate) {
        if (cues.speakers.isEmpty() || cues.speakers.get(0).size() == 0) {
            return 0;
        }
        if (cues.mentions.isEmpty()) {
            return candidate.turn ? 0 : SUBJECT;
        }
        if (!wording.has(cues.mentions.get(0), candidate.leaf)) {
            return 0;
        }
        return candidate.turn ? MENTION : SUBJECT;
    }

    private double date(int leaf) {
        return dates.any() ? DATE * dates.fit(corpus.time(leaf)) : 0;
    }

    /** Whether a hit is what a question with hardly any words of its own points at, by a date or by the recent turns. */
    boolean isAnsweredIndirectly(Candidate hit) {
        long own = cues.terms.stream()
                .filter(term -> !Trait.isTime(term) && !Character.isDigit(term.charAt(0)))
                .count();
        return own <= 3 && (date(hit.leaf) == DATE || hit.share(Signal.RECENT_TURNS) >= TERMS);
    }

    /** What one unit of BM25 is worth for this question. */
    double termWeight() {
        return termWeight;
    }

    /** The candidate for a leaf's memory. */
    @Nullable
    Candidate of(int leaf) {
        return bySlot.get(anyLong ? corpus.slot(leaf) : leaf);
    }

    /** All candidates, best first. */
    List<Candidate> ranked() {
        if (ranked.size() > bySlot.size()) {
            ranked.removeIf(candidate -> !candidate.equals(bySlot.get(candidate.slot)));
        }
        // The order of the last call is nearly right, which the sort makes use of.
        ranked.sort(Candidate.BEST_FIRST);
        return List.copyOf(ranked);
    }
}
