package dev.larch.spring;

import dev.larch.internal.limit.Limits;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Checks the two ids that say where a message belongs. Neither has a default, since users would share it. */
final class Ids {
    private Ids() {}

    /** Any other object's text may change between runs, or be the same for two users. */
    static String require(String what, @Nullable Object id, String remedy) {
        if (id == null || Limits.isBlank(id.toString())) {
            throw new IllegalArgumentException("The " + what + " id is missing or blank. " + remedy);
        }
        if (id instanceof CharSequence || id instanceof Number || id instanceof UUID) {
            return id.toString();
        }
        throw new IllegalArgumentException(
                "The " + what + " id is a " + id.getClass().getName() + "; expected a string, number or UUID.");
    }
}
