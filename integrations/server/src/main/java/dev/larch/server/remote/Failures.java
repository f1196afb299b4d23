package dev.larch.server.remote;

import dev.larch.LarchException;

/** What a user is told of a failure. */
public final class Failures {
    private static final System.Logger LOG = System.getLogger(Failures.class.getName());

    private Failures() {}

    /** Logs a failure that nobody foresaw. Its message is kept from the caller and the log, since it may quote anything. */
    public static String unexpected(Throwable thrown) {
        String detail = "A request failed with " + thrown.getClass().getName() + ". LARCH_DEBUG=1 logs where.";
        LOG.log(System.Logger.Level.ERROR, detail, thrown);
        return detail;
    }

    /** The engine keeps a model's own message out of its exception, since logs must hold no text. A user needs it. */
    public static String describe(LarchException failure) {
        String message = String.valueOf(failure.getMessage());
        String cause = failure.getCause() == null ? null : failure.getCause().getMessage();
        return cause == null || message.contains(cause) ? message : message + " " + cause;
    }
}
