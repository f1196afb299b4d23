package dev.larch;

import java.util.List;

/**
 * Writes an inner node's summary, usually with a language model. It is called in the background, one call at a time,
 * and what it writes is journalled. If it fails or times out, the built-in summary stands in until a retry works.
 */
@FunctionalInterface
public interface Summarizer {
    /** Returns the summary, which must not be blank. */
    String summarize(Request request);

    /** What to summarize. */
    interface Request {
        /** The tree that the node is in. */
        Tree tree();

        /** Dated, attributed memories and the summaries of smaller groups: 12,000 characters at most in all. */
        List<String> parts();

        /** The number of memories covered. The more there are, the more abstract the summary should be. */
        int memories();

        /** The length to aim for, in characters. */
        int length();
    }
}
