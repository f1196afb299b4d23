package dev.larch.internal.persistence.file;

import dev.larch.internal.persistence.StorageException;
import java.io.IOException;
import java.lang.System.Logger.Level;

/** The module's logger, which is looked up only when there is something to say: that takes a short process a while. */
public final class Log {
    private Log() {}

    public static void warn(String message) {
        System.getLogger("dev.larch.storage").log(Level.WARNING, message);
    }

    /** Logs the failure's message only if it is the store's own, since any other might quote stored text. */
    public static void warn(String message, Throwable failure) {
        boolean safe = failure instanceof StorageException || failure instanceof IOException;
        warn(message + ": " + (safe ? failure.getMessage() : failure.getClass().getName()));
    }
}
