package dev.larch.internal.persistence;

import org.jspecify.annotations.Nullable;

/** A failure of the store, with a message that is fit for its user and holds no stored text. */
public final class StorageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What went wrong. */
    public enum Reason {
        NOT_A_STORE,
        NEWER_FORMAT,
        LOCKED,
        READ_ONLY,
        DAMAGED,
        UNAVAILABLE,
        INTERRUPTED
    }

    private final Reason reason;

    public StorageException(Reason reason, String message) {
        this(reason, message, null);
    }

    public StorageException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
