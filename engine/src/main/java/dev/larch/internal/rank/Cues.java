package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the wording of a question says: whom it is about, whether it asks when, and how far it leans on what came before. */
final class Cues {
    private static final Pattern WHEN = Pattern.compile("(?:^|[.,;?!] |\\b(?:and|so|but|since|remember|know) )"
            + "when(?: (?:did|was|were|is|are|will|does|do|has|have|had)\\b|\\W*$)"
            + "|\\bhow long\\b|\\b(?:what|which) (?:year|month|week|day|date|time)\\b");
    private static final Pattern POINTS_BACK = Pattern.compile(
            "^(?:and|but|what about|how about)\\b|\\b(?:it|that|those|there|then|they|them|he|him|she)\\b");
    private static final Pattern FIRST_PERSON = Pattern.compile("\\b(?:i|my|me)\\b");
    private static final Pattern SECOND_PERSON = Pattern.compile("\\byour?\\b");
    private static final int MAX_SPEAKERS = 4;

    /** The question's different terms, without the name of its subject. */
    final List<String> terms = new ArrayList<>();

    /** The leaves of each speaker that the question names. The first is taken as its subject. */
    final List<Postings> speakers = new ArrayList<>();

    /** The leaves whose text names the subject. */
    final List<Postings> mentions = new ArrayList<>();

    final boolean asksWhen;

    /** From 0 to 1: the part of the question's meaning that lies in the recent turns. */
    final double leaning;

    Cues(ReadOnlyTermIndex index, Ask ask) {
        String text = ask.question().text();
        String lower = text.toLowerCase(Locale.ROOT);
        Set<String> seen = new HashSet<>();
        for (Word word : Terms.words(text)) {
            if (seen.add(word.term())) {
                read(word, index, ask.uses(Signal.SPEAKER) && mayBeName(word, text, index));
            }
        }
        if (speakers.isEmpty() && ask.uses(Signal.SPEAKER) && isAboutAsker(lower)) {
            // Chat APIs all call the asker "user".
            speakers.add(index.spokenBy("user"));
        }
        asksWhen = ask.uses(Signal.DATE) && WHEN.matcher(lower).find();
        leaning = ask.recentTurns().isEmpty() || !ask.uses(Signal.RECENT_TURNS) ? 0 : leaning(lower, terms.size());
    }

    private void read(Word word, ReadOnlyTermIndex index, boolean mayBeName) {
        Postings spoken = index.spokenBy(word.term());
        if (!mayBeName || spoken.size() == 0 || speakers.size() == MAX_SPEAKERS) {
            terms.add(word.term());
        } else if (speakers.isEmpty()) {
            speakers.add(spoken);
            mentions.add(index.postings(word.term()));
        } else {
            speakers.add(spoken);
            terms.add(word.term());
        }
    }

    /** "Mark" is a speaker and "mark" a verb, unless it is written so seldom that it must be a name typed in haste. */
    private static boolean mayBeName(Word word, String text, ReadOnlyTermIndex index) {
        return !Character.isLowerCase(text.codePointAt(word.start()))
                || index.frequency(word.term()) <= index.spokenBy(word.term()).size();
    }

    private static boolean isAboutAsker(String lower) {
        return FIRST_PERSON.matcher(lower).find()
                && !SECOND_PERSON.matcher(lower).find();
    }

    private static double leaning(String lower, int ownTerms) {
        if (ownTerms == 0) {
            return 0.85;
        }
        double byBrevity = 1.0 / (1 + ownTerms * ownTerms);
        return POINTS_BACK.matcher(lower).find() ? Math.max(byBrevity, ownTerms <= 3 ? 0.5 : 0.25) : byBrevity;
    }
}
