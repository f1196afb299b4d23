package dev.larch.internal.classify;

import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import java.util.ArrayList;
import java.util.List;

/** Finds the sentences of a turn that are its speaker's own, and not pasted or quoted. In doubt they are not. */
final class OwnWords {
    /** People say who they are early in a turn, and this bounds what a write pays. */
    private static final int MOST_CHARACTERS = 1_500;

    private static final int MOST_SENTENCES = 10;
    private static final int LONGEST_SENTENCE = 400;
    private static final String OPENING_QUOTES = "\"“„«「'‘";
    private static final String MARKUP = ">`<{[|#";

    private OwnWords() {}

    static List<Span> of(String text, Classifier classifier) {
        String head = text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) : text;
        List<Span> own = new ArrayList<>();
        for (Span span : Sentences.of(head)) {
            String sentence = span.of(text);
            boolean cutShort = span.end() == head.length() && head.length() < text.length();
            if (own.size() == MOST_SENTENCES || cutShort || opensForeignText(sentence)) {
                break;
            }
            int colon = (sentence + " ").indexOf(": ");
            Labels leadIn = colon > 0 ? classifier.labels(sentence.substring(0, colon + 1)) : null;
            boolean endsLine = colon + 1 == sentence.length();
            if (leadIn != null && handsOver(leadIn, endsLine)) {
                break;
            }
            boolean flourish = leadIn != null && !endsLine && leadIn.of(Act.CHAT) >= 0.5;
            if (sentence.length() <= LONGEST_SENTENCE) {
                own.add(flourish ? new Span(span.start() + colon + 2, span.end()) : span);
            }
            if (leavesQuoteOpen(sentence)) {
                break;
            }
        }
        return own;
    }

    private static boolean opensForeignText(String sentence) {
        return (OPENING_QUOTES + MARKUP).indexOf(sentence.charAt(0)) >= 0
                || sentence.startsWith("---")
                || sentence.contains("```");
    }

    /** "Two things:" leads to the speaker's own words, and "My boss wrote:" does not. */
    private static boolean handsOver(Labels labels, boolean endsLine) {
        float own = labels.ofAny(act -> act == Act.CHAT || act.isPersonal());
        return labels.of(Act.QUOTATION) >= 0.4 || (endsLine && own < 0.5);
    }

    private static boolean leavesQuoteOpen(String sentence) {
        return sentence.chars().filter(c -> "\"“”„«»".indexOf(c) >= 0).count() % 2 == 1;
    }

    /** Whether a sentence quotes more than a word or two, which may be what makes it look like a statement. */
    static boolean quotesPhrase(String sentence) {
        for (int at = 1; at < sentence.length(); at++) {
            if (OPENING_QUOTES.indexOf(sentence.charAt(at)) >= 0 && sentence.charAt(at - 1) == ' ') {
                return sentence.substring(at).split(" ", -1).length
                        > sentence.substring(0, at).split(" ", -1).length;
            }
        }
        return false;
    }
}
