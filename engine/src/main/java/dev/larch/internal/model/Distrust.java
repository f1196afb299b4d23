package dev.larch.internal.model;

import dev.larch.LarchException;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The cause of a refusal whose reply arrived whole and is not believed. Asking again would not help, so background work
 * goes without it, and does not count as failed.
 */
public final class Distrust extends Exception {
    private static final long serialVersionUID = 1L;

    private Distrust() {
        super(null, null, false, false);
    }

    static LarchException of(String fault) {
        return new LarchException(
                LarchException.Reason.MODEL, "The language model's reply " + fault + ".", new Distrust());
    }

    /** Throws a failure again, unless distrust is its cause. */
    public static void rethrowOther(LarchException failure) {
        if (Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .noneMatch(Distrust.class::isInstance)) {
            throw failure;
        }
    }
}
