package dev.larch.internal.text;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** All that a reader may ask of a {@link PhraseIndex}. A phrase is one or more {@link ExactWords}. */
public interface ReadOnlyPhraseIndex {
    /** A bound on the number of {@link #candidates}. */
    int mostCandidates(List<String> words);

    /** Slots in rising order, among them all whose text has all of these words. */
    IntStream candidates(List<String> words);

    /** Tests whether a slot's text has a phrase. It holds until the next write, and is for one thread. */
    IntPredicate having(List<String> phrase);

    /** How often each word comes right after a phrase, in the slots that are accepted. */
    Map<String, Integer> continuations(List<String> phrase, IntPredicate accepted);
}
