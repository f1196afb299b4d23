package dev.larch.cli.remote;

import dev.larch.LarchException;
import java.util.Objects;

/** What a remote caller is told about a failure, since it cannot look at the exception. */
public final class Reasons {
    private Reasons() {}

    /** The engine keeps a model's own complaint out of its message, which may be logged; the caller may see it. */
    public static String of(RuntimeException thrown) {
        String message = Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
        Throwable cause = thrown.getCause();
        boolean fromModel = thrown instanceof LarchException failure && failure.reason() == LarchException.Reason.MODEL;
        return fromModel && cause != null && cause.getMessage() != null ? message + " " + cause.getMessage() : message;
    }
}
