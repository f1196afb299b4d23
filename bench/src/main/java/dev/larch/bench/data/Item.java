package dev.larch.bench.data;

import dev.larch.Memory;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Objects;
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

    /** As a prompt shows it: dated and attributed. */
    public String line() {
        return (time == null ? "" : "[" + time.atOffset(ZoneOffset.UTC).toLocalDate() + "] ") + attribute(text);
    }

    public Memory toMemory() {
        return Memory.builder()
                .id(id)
                .text(text)
                .speaker(Objects.requireNonNullElse(speaker, ""))
                .session(Objects.requireNonNullElse(session, ""))
                .time(time)
                .build();
    }
}
