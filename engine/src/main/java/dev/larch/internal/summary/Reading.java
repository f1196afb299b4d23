package dev.larch.internal.summary;

import dev.larch.internal.classify.Classifier;
import dev.larch.internal.state.Areas;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.SmallTalk;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import java.util.List;

/**
 * What one sentence shows by itself, whichever node it is read for.
 *
 * @param speaker empty for a machine's reply
 * @param alone whether it is its whole memory
 * @param terms its distinct telling terms: those that are neither filler, nor times, nor the speakers' names
 * @param length its number of words, or what its characters come to where no spaces part them
 * @param voice how much its memory counts: 1, or less for a machine's reply and for a piece of a long turn
 * @param appeal how much more or less than an ordinary sentence it is likely to tell
 * @param areas see {@link Areas}
 */
@SuppressWarnings("ArrayRecordComponent")
record Reading(
        Extract.Quote quote,
        String speaker,
        boolean alone,
        List<String> terms,
        List<Phrase> phrases,
        int length,
        double voice,
        double appeal,
        float[] areas) {
    private static final int MOST_SENTENCES = 48;

    /** A text with its own vector is one leaf, however long, and writers wait while it is read. */
    private static final int MOST_READ = 20_000;

    /** The sentences of all of a node's leaves are in memory at once, so only those that start this early count. */
    private static final int MOST_KEPT = 1_500;

    private static final double REPLY = 0.33;

    /** A leaf's sentences, in order. */
    static List<Reading> of(SpaceView state, int leaf) {
        List<String> sentences = wholeSentences(state, leaf);
        boolean alone = sentences.size() == 1 && state.leafCount(leaf) == 1;
        return sentences.stream()
                .map(sentence -> of(state, new Extract.Quote(leaf, sentence), alone))
                .toList();
    }

    static Reading of(SpaceView state, Extract.Quote quote, boolean alone) {
        String sentence = quote.sentence();
        int leaf = quote.leaf();
        List<Word> words = Terms.words(sentence);
        List<Word> telling = state.isTurn(leaf) && SmallTalk.is(sentence, words)
                ? List.of()
                : words.stream().filter(word -> tells(state, word.term())).toList();
        // A line out of a page of advice says less about a conversation than a line that was a whole turn.
        double voice = (state.catalog().of(leaf).isReply() ? REPLY : 1)
                / (state.isTurn(leaf) ? Math.sqrt(state.leafCount(leaf)) : 1);
        var labels = Classifier.of(state.settings().embedder()).labels(sentence);
        return new Reading(
                quote,
                state.catalog().of(leaf).isReply() ? "" : state.speaker(leaf),
                alone,
                telling.stream().map(Word::term).distinct().toList(),
                Phrase.in(sentence, telling),
                Math.max(
                        words.size(),
                        1
                                + (int) sentence.chars()
                                        .filter(Character::isWhitespace)
                                        .count()),
                voice,
                voice * Appeal.of(sentence, words, alone) * Appeal.ofAct(labels),
                Areas.of(labels));
    }

    private static boolean tells(SpaceView state, String term) {
        return !Filler.is(term)
                && !Trait.isTime(term)
                && state.terms().spokenBy(term).size() == 0;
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
                .filter(span -> span.start() - before.length() < MOST_KEPT)
                .limit(MOST_SENTENCES)
                .map(span -> span.of(text))
                .toList();
    }
}
