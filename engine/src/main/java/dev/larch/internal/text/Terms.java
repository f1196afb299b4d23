package dev.larch.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Turns text into index terms: lower case, without accents or stop words, and stemmed. Safe for any thread. */
public final class Terms {
    /** A pool, where Lucene's own analyzers keep a chain per thread, which multiplies under virtual threads. */
    private static final Queue<Analysis> IDLE = new ArrayBlockingQueue<>(32);

    private Terms() {}

    /** The terms in the order of the text, repeats included. */
    public static List<String> of(String text) {
        List<Word> words = words(text);
        List<String> terms = new ArrayList<>(words.size());
        for (Word word : words) {
            terms.add(word.term());
        }
        return terms;
    }

    /** The same terms, with their places in the text. In scripts without spaces they overlap. */
    public static List<Word> words(String text) {
        Analysis idle = IDLE.poll();
        Analysis analysis = idle == null ? new Analysis() : idle;
        List<Word> words = analysis.words(text);
        IDLE.offer(analysis);
        return words;
    }
}
