package dev.larch.internal.write;

import dev.larch.LarchException;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.text.LanguageGuess;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * Says once what to do when the English model gets mostly other text. A space is looked at each time that it doubles,
 * and the notice is due at the first size at which it is mostly foreign. So a later process knows that it was given.
 */
public final class LanguageNotice {
    private static final String ENGLISH_MODEL = "all-minilm-l6-v2-q";
    private static final int FIRST_SIZE = 4;
    private static final int SAMPLE = 31;

    private final Spaces spaces;
    private final AtomicBoolean open;

    public LanguageNotice(Spaces spaces, String embedder) {
        this.spaces = spaces;
        open = new AtomicBoolean(embedder.equals(ENGLISH_MODEL));
    }

    void afterInsert(String space, int leavesBefore) {
        if (open.get() && isDue(space, leavesBefore) && open.getAndSet(false)) {
            System.getLogger("dev.larch")
                    .log(
                            System.Logger.Level.WARNING,
                            "Most of this text is not in English, and the default model finds by meaning in English"
                                    + " only. Run `larch reembed --model multilingual` once, or in Java embed with"
                                    + " new ModelHub().embedder(\"multilingual\").");
        }
    }

    /** The write is durable by now and must not fail. */
    private boolean isDue(String space, int leavesBefore) {
        try {
            return spaces.peek(space, state -> isDue(state, leavesBefore));
        } catch (LarchException e) {
            return false;
        }
    }

    private static boolean isDue(SpaceView state, int leavesBefore) {
        int reached = Integer.highestOneBit(state.leafLimit());
        for (int size = FIRST_SIZE; reached > leavesBefore && size <= reached; size *= 2) {
            if (isMostlyForeign(state, size)) {
                return size > leavesBefore;
            }
        }
        return false;
    }

    /** The short names of variables are the function words of many languages. */
    private static boolean isCode(String text) {
        return 40 * text.chars().filter(c -> "=()[]{}_".indexOf(c) >= 0).count() > text.length()
                && text.indexOf('=') >= 0;
    }

    private static boolean isMostlyForeign(SpaceView state, int size) {
        int count = Math.min(size, SAMPLE);
        List<LanguageGuess> guesses = IntStream.range(0, count)
                .map(i -> (int) ((long) i * size / count))
                .filter(state.topics()::contains)
                .mapToObj(state::text)
                .filter(text -> !isCode(text))
                .map(LanguageGuess::of)
                .toList();
        long foreign = guesses.stream().filter(LanguageGuess::foreign).count();
        // Short turns often show no language.
        return foreign > guesses.stream().filter(LanguageGuess::english).count() && 3 * foreign > count;
    }
}
