package dev.larch.internal.summary;

import dev.larch.internal.text.ReadOnlyTermIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The terms and phrases of the leaves that were read for a node, and what each is worth there. */
final class Vocabulary {
    private static final int PHRASES = 6;
    private static final int SHORTLIST = 24;

    /** One phrase names a node if this share of what was said there has its term. */
    private static final double DOMINANT = 0.45;

    private static final double RECURRING = 1.15;
    private static final double RIVAL = 0.35;

    /** What a phrase in a greeting or a fragment still counts for. */
    private static final double ASIDE = 0.3;

    private static final class Usage {
        int leaves;
        int firstLeaf = Integer.MAX_VALUE;
        int lastLeaf = -1;

        /** The leaves again, each by its voice and by whether it told anything there. */
        double said;

        void count(Reading sentence) {
            if (lastLeaf != sentence.quote().leaf()) {
                lastLeaf = sentence.quote().leaf();
                firstLeaf = Math.min(firstLeaf, lastLeaf);
                leaves++;
                said += Math.max(ASIDE * sentence.voice(), Math.min(sentence.voice(), sentence.appeal()));
            }
        }
    }

    private static final class Wording {
        final Usage usage = new Usage();
        Phrase best;
        double nounness;
        int uses;
        boolean alwaysCapital = true;
        double distinction;

        Wording(Phrase first) {
            best = first;
        }
    }

    private final ReadOnlyTermIndex index;
    private final int size;
    private final Usage all = new Usage();
    private final Map<String, Usage> terms = new HashMap<>();
    private final Map<List<String>, Wording> phrases = new LinkedHashMap<>();

    /** For a node of this size. A leaf's sentences come one after another. */
    Vocabulary(ReadOnlyTermIndex index, int size, List<Reading> sentences) {
        this.index = index;
        this.size = size;
        for (Reading sentence : sentences) {
            all.count(sentence);
            sentence.terms()
                    .forEach(term ->
                            terms.computeIfAbsent(term, unused -> new Usage()).count(sentence));
            for (Phrase phrase : sentence.phrases()) {
                Wording wording = phrases.computeIfAbsent(phrase.terms(), unused -> new Wording(phrase));
                wording.usage.count(sentence);
                wording.uses++;
                wording.alwaysCapital &= Character.isUpperCase(phrase.written().codePointAt(0));
                wording.nounness += phrase.nounness();
                wording.best = phrase.nounness() > wording.best.nounness() ? phrase : wording.best;
            }
        }
    }

    /** What quoting a term is worth: more if it is common here and rare in the space. */
    double weight(String term) {
        return Math.sqrt(index.idf(term)) * Math.pow(usage(term).leaves, RECURRING);
    }

    /** The share of a sentence's terms that its leaf uses first, and others after it. */
    double introduced(Reading sentence) {
        long introduced = sentence.terms().stream()
                .map(this::usage)
                .filter(usage ->
                        usage.leaves > 1 && usage.firstLeaf == sentence.quote().leaf())
                .count();
        return (double) introduced / Math.max(1, sentence.terms().size());
    }

    private Usage usage(String term) {
        return terms.computeIfAbsent(term, unused -> new Usage());
    }

    /** Phrases with no term in common that set these leaves apart, best first. A fit is at least 1. */
    List<Phrase> phrases(ToDoubleFunction<Phrase> fit) {
        List<Wording> ranked = new ArrayList<>(phrases.values());
        ranked.forEach(wording -> wording.distinction = distinction(wording));
        ranked.sort(Comparator.comparingDouble(wording -> -wording.distinction));
        List<Wording> best = ranked.subList(0, Math.min(ranked.size(), SHORTLIST));
        best.forEach(wording -> wording.distinction *= fit.applyAsDouble(wording.best));
        best.sort(Comparator.comparingDouble(wording -> -wording.distinction));
        List<Phrase> chosen = new ArrayList<>();
        for (int i = 0; i < ranked.size() && chosen.size() < PHRASES; i++) {
            Phrase phrase = ranked.get(i).best;
            if (chosen.stream().allMatch(other -> Collections.disjoint(other.terms(), phrase.terms()))) {
                chosen.add(phrase);
            }
        }
        return chosen;
    }

    /** Whether the best of the {@link #phrases} leaves much of the node unnamed, and the next is of some use. */
    boolean needsTwo(List<Phrase> best) {
        return best.size() > 1
                && best.get(0).terms().stream().noneMatch(term -> usage(term).said >= DOMINANT * all.said)
                && wording(best.get(1)).distinction >= RIVAL * wording(best.get(0)).distinction;
    }

    private Wording wording(Phrase phrase) {
        return Objects.requireNonNull(phrases.get(phrase.terms()));
    }

    /** Its best term counts in full and the others by a quarter, as far as they occur in this phrase, and as a noun. */
    private double distinction(Wording wording) {
        double best = 0;
        double sum = 0;
        for (String term : wording.best.terms()) {
            double share = distinction(term) * Math.pow(Math.min(1, wording.usage.said / usage(term).said), 0.6);
            best = Math.max(best, share);
            sum += share;
        }
        // A name is one also where it opens a sentence.
        boolean name = wording.alwaysCapital && wording.best.isName();
        double nounness = name ? 1 : (wording.nounness / wording.uses + wording.best.nounness()) / 2;
        boolean chance = wording.best.terms().size() > 1 && wording.usage.leaves == 1;
        return (best + (sum - best) / 4)
                * (chance ? nounness * nounness / wording.best.terms().size() * 1.5 : Math.pow(nounness, 0.8));
    }

    /** How much of the node has a term, by how much of the term the node has. One leaf alone counts for little. */
    private double distinction(String term) {
        Usage usage = usage(term);
        double sure = (usage.leaves - 0.7) / usage.leaves;
        double own = Math.min(1, (double) usage.leaves / all.leaves * size / Math.max(1, index.frequency(term)));
        return sure * usage.said / all.said * Math.sqrt(own * index.idf(term));
    }
}
