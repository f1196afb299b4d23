package dev.larch.server.remote;

import dev.larch.LarchException;

/** What a user is told of a failure. */
public final class Failures {
    private Failures() {}

    /** The engine keeps a model's own message out of its exception, since logs must hold no text. A user needs it. */
    public static String describe(LarchException failure) {
        String message = String.valueOf(failure.getMessage());
        String cause = failure.getCause() == null ? null : failure.getCause().getMessage();
        return cause == null || message.contains(cause) ? message : message + " " + cause;
    }
}
