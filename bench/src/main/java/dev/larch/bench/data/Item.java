package dev.larch.bench.data;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A memory to store: a turn of a dialogue, or a fact that stands alone. */
public record Item(
        String id,
        String text,
        @Nullable String speaker,
        @Nullable String session,
        @Nullable Instant time) {

    public static Item fact(String id, String text) {
        return new Item(id, text, null, null, null);
    }

    /** Puts the speaker before this item's text, or a piece of it, as the engine does when it embeds. */
    public String attribute(String piece) {
        return speaker == null ? piece : speaker + ": " + piece;
    }
}
