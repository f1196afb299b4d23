package dev.larch;

import org.jspecify.annotations.Nullable;

/** A failure other than a bad argument. Its message says what to do, and never holds a memory's text. */
public final class LarchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What went wrong. */
    public enum Reason {
        /** The directory or database holds something else. */
        NOT_A_STORE,
        /** A newer Larch wrote the store, which was left untouched. */
        NEWER_FORMAT,
        /** Another embedder wrote the store; see {@link Larch.Builder#reembed}. */
        OTHER_EMBEDDER,
        /** Another process writes to the space. */
        LOCKED,
        /** The store was opened read-only. */
        READ_ONLY,
        /** A journal is damaged; see {@link MemorySpace#repair}. */
        DAMAGED,
        /** The disk or database failed, or the store is closed. The call may work once the cause is gone. */
        UNAVAILABLE,
        /** The calling thread was interrupted, and its interrupt flag is still set. */
        INTERRUPTED,
        /** An embedder or another model is missing, failed, timed out or gave an unusable reply. */
        MODEL,
        /** The memory is not at the version that {@link MemorySpace#remember(Memory, int)} was given. */
        OTHER_VERSION
    }

    /** What went wrong. */
    private final Reason reason;

    /** Makes an exception, with its cause if it has one. */
    public LarchException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** What went wrong. */
    public Reason reason() {
        return reason;
    }
}
