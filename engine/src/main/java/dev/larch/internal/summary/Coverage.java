package dev.larch.internal.summary;

import it.unimi.dsi.fastutil.objects.Object2DoubleMap;
import it.unimi.dsi.fastutil.objects.Object2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Chooses sentences one by one, each for the terms that it adds to those before it, for its length. */
final class Coverage {
    private static final double QUOTED_AGAIN = 0.2;

    /** A line's date and speaker cost about so many words, which keeps scraps from winning. */
    private static final int OVERHEAD = 1;

    /** With one telling word, as in "Draft it for me.", a sentence leans on its place. */
    private static final double BARE = 0.4;

    /** The sentence that brings a matter up says what it is, and those that take it up do not. */
    private static final double OPENING = 0.35;

    private static final int FEWEST_WORDS = 5;
    private static final int LONGEST_SENTENCE = 500;

    /** What a speaker's other sentences are still worth once one is chosen, so that everybody is heard. */
    private static final double HEARD = 0.85;

    /** A sentence that is worth less than this share of the first is left out, even if there is room. */
    private static final double FLOOR = 0.09;

    private Coverage() {}

    /** Up to so many sentences, best first. One that belongs to the area is worth up to double. */
    static List<Reading> choose(List<Reading> sentences, Vocabulary vocabulary, Area area, int most) {
        List<Reading> left = new ArrayList<>(sentences);
        keepIfAny(left, sentence -> sentence.quote().sentence().length() <= LONGEST_SENTENCE);
        keepIfAny(left, sentence -> !sentence.terms().isEmpty());
        keepIfAny(left, sentence -> isWhole(sentence));
        Object2DoubleMap<String> weights = new Object2DoubleOpenHashMap<>();
        left.forEach(sentence -> sentence.terms()
                .forEach(term -> weights.computeIfAbsent(term, (String each) -> vocabulary.weight(each))));
        IdentityHashMap<Reading, Double> fits = new IdentityHashMap<>();
        left.forEach(sentence ->
                fits.put(sentence, (1 + OPENING * vocabulary.introduced(sentence)) * (1 + area.in(sentence.areas()))));
        Object2DoubleMap<String> heard = new Object2DoubleOpenHashMap<>();
        List<Reading> chosen = new ArrayList<>();
        double first = 0;
        while (chosen.size() < most && !left.isEmpty()) {
            Reading best = left.get(0);
            double bestWorth = -1;
            for (Reading sentence : left) {
                double worth = worth(sentence, weights)
                        * Objects.requireNonNull(fits.get(sentence))
                        * heard.getOrDefault(sentence.speaker(), 1.0);
                if (worth > bestWorth) {
                    best = sentence;
                    bestWorth = worth;
                }
            }
            first = Math.max(first, bestWorth);
            if (bestWorth < FLOOR * first) {
                break;
            }
            List<String> covered = best.terms();
            chosen.add(best);
            // A machine is owed no turn.
            for (String speaker : new HashSet<>(List.of(best.speaker(), ""))) {
                heard.put(speaker, heard.getOrDefault(speaker, 1.0) * HEARD);
            }
            covered.forEach(term -> weights.put(term, weights.getDouble(term) * QUOTED_AGAIN));
            left.removeIf(sentence -> covered.containsAll(sentence.terms()));
        }
        return chosen;
    }

    /** A short sentence seldom stands by itself, unless it tells news: "Acme turned me down." */
    private static boolean isWhole(Reading sentence) {
        return sentence.length() >= FEWEST_WORDS
                || sentence.alone()
                || (sentence.length() == FEWEST_WORDS - 1 && sentence.terms().size() > 1 && sentence.appeal() > 1);
    }

    private static void keepIfAny(List<Reading> sentences, Predicate<Reading> good) {
        if (sentences.stream().anyMatch(good)) {
            sentences.removeIf(good.negate());
        }
    }

    private static double worth(Reading sentence, Object2DoubleMap<String> weights) {
        double sum = 0;
        for (String term : sentence.terms()) {
            sum += weights.getDouble(term);
        }
        return sentence.appeal() * (sentence.terms().size() > 1 ? 1 : BARE) * sum / (OVERHEAD + sentence.length());
    }
}
