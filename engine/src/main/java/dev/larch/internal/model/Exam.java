package dev.larch.internal.model;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A few cases with known answers, put to a model once before its verdicts are believed. A one-word verdict cannot be
 * checked against anything, and a weak model gives the same word whatever it is shown.
 */
final class Exam {
    private final String part;
    private final BooleanSupplier cases;
    private volatile @Nullable Boolean passed;

    /** If {@code cases} throws, as for a server that is down, the exam is taken again the next time. */
    Exam(String part, BooleanSupplier cases) {
        this.part = part;
        this.cases = cases;
    }

    boolean isPassed() {
        Boolean known = passed;
        if (known == null) {
            known = cases.getAsBoolean();
            passed = known;
            if (!known) {
                System.getLogger("dev.larch")
                        .log(
                                System.Logger.Level.WARNING,
                                "The language model got a test case wrong, so it is not used as the {0}. Choose a stronger one.",
                                part);
            }
        }
        return known;
    }
}
