package dev.larch.internal.derive;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** One kind of background work. It reads what is due from the state, and its runs never overlap. */
interface Derivation {
    /**
     * Does some of what is due in a space, or all if it must be {@code complete}, and returns the time after which to
     * run again, if any. It gives way to writes when {@code busy} says so.
     */
    Optional<Duration> run(String space, boolean complete, BooleanSupplier busy);

    /** Hears how many memories a write has added. */
    default void added(int memories) {}
}
