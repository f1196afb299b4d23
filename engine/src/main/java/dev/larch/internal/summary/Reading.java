package dev.larch.internal.summary;

import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What one sentence shows by itself, whichever node it is read for.
 *
 * @param terms the distinct terms of its uses
 * @param news how much more or less than an ordinary sentence it is likely to tell
 */
record Reading(Extract.Quote quote, List<Vocabulary.Use> uses, Set<String> terms, double news, boolean courtesy) {
    private static final int MOST_SENTENCES = 48;

    /** A text with its own vector is one leaf, however long, and writers wait while it is read. */
    private static final int MOST_READ = 20_000;

    /** People tell their news in the first person, and answer someone else's in the second. */
    private static final double TELLS = 1.5;

    private static final Pattern SECOND_PERSON = Pattern.compile("(?i)\\b(?:you|your|ya)\\b");
    private static final Pattern COURTESY = Pattern.compile("(?i)^\\W*(?:hi|hey|hello|bye|thanks|thank you|congrats"
            + "|congratulations|wow|whoa|woah|oh|aw+|ha(?:ha)+|lol|sorry|glad|good (?:morning|luck|to))\\b");

    /** A leaf's sentences, in order. */
    static List<Reading> of(SpaceView state, int leaf) {
        List<Reading> readings = new ArrayList<>();
        for (String sentence : wholeSentences(state, leaf)) {
            List<Word> words = Terms.words(sentence);
            List<Vocabulary.Use> uses = Vocabulary.uses(state.terms(), sentence, words);
            Set<String> terms = new LinkedHashSet<>();
            uses.forEach(use -> terms.add(use.term()));
            // A line out of a page of advice says less about a conversation than a line that was a whole turn.
            double news = state.isTurn(leaf) ? news(sentence, words) / Math.sqrt(state.leafCount(leaf)) : 1;
            boolean courtesy = COURTESY.matcher(sentence).lookingAt();
            readings.add(new Reading(new Extract.Quote(leaf, sentence), uses, terms, news, courtesy));
        }
        return readings;
    }

    private static double news(String sentence, List<Word> words) {
        int traits = Trait.of(sentence, words);
        return (Trait.FIRST_PERSON.in(traits) ? TELLS : 1)
                * (Trait.DATED.in(traits) ? Math.sqrt(TELLS) : 1)
                / (SECOND_PERSON.matcher(sentence).find() ? TELLS : 1);
    }

    /** A long memory's piece may start or end inside a sentence, which is then left out. */
    private static List<String> wholeSentences(SpaceView state, int leaf) {
        Version version = state.catalog().of(leaf);
        String before = leaf > version.slot ? state.text(leaf - 1) : "";
        String own = state.text(leaf);
        String text = before + own + (leaf + 1 < version.slot + version.leaves ? state.text(leaf + 1) : "");
        List<Span> spans = Sentences.of(text.substring(0, Math.min(text.length(), MOST_READ)));
        return spans.stream()
                .limit(text.length() > MOST_READ ? Math.max(0, spans.size() - 1) : spans.size())
                .filter(span -> span.start() >= before.length() && span.end() <= before.length() + own.length())
                .limit(MOST_SENTENCES)
                .map(span -> span.of(text))
                .toList();
    }
}
