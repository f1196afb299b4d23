package dev.larch;

import dev.larch.internal.limit.Limits;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites what a user said as facts for their {@link Profile}. It is called in the background, in batches. */
@FunctionalInterface
public interface Profiler {
    /**
     * One lasting fact. Larch drops one that its sources do not bear out, and any {@linkplain Profile.Kind#INSTRUCTION
     * instruction}.
     *
     * @param text at most 500 characters
     * @param key what it is the value of, so that a later fact with this key replaces it; empty if there can be many
     * @param sources the ids of the turns that it comes from
     * @param expires when it stops holding, if that is known
     */
    record Fact(
            String text,
            Profile.Kind kind,
            String key,
            List<String> sources,
            @Nullable Instant expires) {
        /** Refuses a text or a key past its limit. */
        public Fact {
            Limits.text("fact", text, 500);
            Objects.requireNonNull(kind, "kind");
            Limits.name("key", key);
            sources = List.copyOf(sources);
            expires = expires == null ? null : Limits.time("expiry", expires);
        }
    }

    /**
     * The facts in some turns of one person, oldest first.
     *
     * @param keys the keys that are in use, which a fact about the same thing should take
     */
    List<Fact> facts(List<Memory> turns, List<String> keys);
}
