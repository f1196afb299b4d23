package dev.larch.internal.recall.question;

import dev.larch.Intent;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.LowerCase;
import dev.larch.internal.text.SmallTalk;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All that a query says by itself.
 *
 * @param text as it was asked; empty for a bare vector
 * @param words its different terms, each where it first stands
 * @param subject the terms that say what it is about, and not when or in what form the answer is wanted
 * @param labels what the profile's classifier makes of it
 * @param recentTurns the turns before it, oldest first
 */
@SuppressWarnings("ArrayRecordComponent")
public record Question(
        String text,
        float[] vector,
        List<Word> words,
        List<String> subject,
        List<ProperName> names,
        TimeReferences times,
        Set<Cue> cues,
        Labels labels,
        List<RecentTurn> recentTurns) {
    /** Words that frame a question. A memory seldom has them because it holds the answer. */
    private static final Set<String> FRAMING = Set.copyOf(Terms.of("""
            summarize summarise summary overview recap rundown discuss discussion conversation mention speak describe
            type various different specific aspect throughout across detail comprehensive whole entire overall general"""));
    /** Words that are no subject when they are all there is. */
    private static final Set<String> GENERIC = Set.copyOf(Terms.of("""
            happen cover topic subject main key point highlight brief briefly quick short sum story timeline meeting session
            remind remember pick continue catch earlier recent recently far past early late morning afternoon evening
            upcoming agenda calendar schedule plan appointment event ahead line next list show  busy group team
            let's what's that's"""));

    /** A turn before the question, with its unit vector. */
    public record RecentTurn(List<String> terms, float[] vector) {}

    /** Gives a question its vector. The {@code gist} is the question, or for an overview its subject alone. */
    public interface QuestionEmbedder {
        float[] of(String text, String gist);
    }

    /** Reads a query. {@code now} is the moment that "last week" counts from, in the zone that days are meant in. */
    public static Question read(
            String text,
            List<RecentTurn> recentTurns,
            ZonedDateTime now,
            QuestionEmbedder vectors,
            Classifier classifier) {
        String lower = LowerCase.of(text);
        Set<Cue> cues = Cue.in(lower);
        TimeReferences times = TimeReferences.in(lower, now, cues.contains(Cue.TALK) || cues.contains(Cue.OVERVIEW));
        Set<String> seen = new HashSet<>();
        List<Word> words =
                Terms.words(text).stream().filter(word -> seen.add(word.term())).toList();
        List<String> subject = words.stream()
                .filter(word -> !times.covers(word))
                .map(Word::term)
                .filter(term -> !isWeak(term) && !GENERIC.contains(term))
                .toList();
        // The vector of "Summarize my job hunt" is mostly that of "summarize".
        float[] vector = vectors.of(
                text,
                cues.contains(Cue.OVERVIEW) && !subject.isEmpty()
                        ? words.stream()
                                .filter(word -> subject.contains(word.term()))
                                .map(word -> text.substring(word.start(), word.end()))
                                .collect(Collectors.joining(" "))
                        : text);
        return new Question(
                text,
                vector,
                words,
                subject,
                ProperName.in(text),
                times,
                cues,
                classifier.labels(text, vector),
                recentTurns);
    }

    /** Whether a term frames a question or is filler. */
    public static boolean isWeak(String term) {
        return Filler.is(term) || FRAMING.contains(term);
    }

    /** A guess at what is wanted. Whether a subject is left once speakers' names are taken out, only a space can say. */
    public Intent intent(boolean hasSubject) {
        boolean dated = !times.dates().isEmpty();
        if (!hasSubject && !has(Cue.TALK) && (times.looksAhead() || (has(Cue.AGENDA) && (dated || !times.past())))) {
            return Intent.AGENDA;
        }
        boolean spanned = (dated && !times.looksAhead())
                || times.sessions().filter(range -> range.sure() || !hasSubject).isPresent();
        if (has(Cue.OVERVIEW) && (hasSubject || !spanned)) {
            return Intent.OVERVIEW;
        }
        if (has(Cue.LIST) && hasSubject) {
            return Intent.LIST;
        }
        return spanned ? Intent.PERIOD : has(Cue.NESTED) && !names.isEmpty() ? Intent.CHAIN : Intent.LOOKUP;
    }

    public List<String> terms() {
        return words.stream().map(Word::term).toList();
    }

    public boolean has(Cue cue) {
        return cues.contains(cue);
    }

    /** Whether it says "I" or "my", and does not ask what the one addressed has said. */
    public boolean aboutAsker() {
        return has(Cue.FIRST_PERSON) && !has(Cue.RECALLS_ADDRESSEE);
    }

    /** Whether it only greets, thanks or takes leave. "Hi, what do I like?" has no telling word either, but asks. */
    public boolean isGreeting() {
        return has(Cue.GREETING)
                && Set.of(Cue.GREETING, Cue.POINTS_BACK).containsAll(cues)
                && times.dates().isEmpty()
                && SmallTalk.is(text, words);
    }

    public boolean asksWhen() {
        return has(Cue.WHEN);
    }

    public boolean checksValue() {
        return has(Cue.YES_OR_NO);
    }
}
