package dev.larch.cli;

import dev.larch.LarchException;
import dev.larch.server.remote.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.NoSuchElementException;
import java.util.Objects;

/** What the user is told about an exception, and the exit status that goes with it. */
record Failure(int status, String message) {
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    static Failure of(Throwable thrown) {
        String message = Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
        if (thrown instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
            return of(unchecked.getCause());
        }
        if (thrown instanceof IllegalArgumentException || thrown instanceof NoSuchElementException) {
            return new Failure(BAD_INPUT, message);
        }
        if (thrown instanceof LarchException failure) {
            return switch (failure.reason()) {
                case NOT_A_STORE, NEWER_FORMAT -> new Failure(BAD_INPUT, message);
                case OTHER_EMBEDDER ->
                    new Failure(BAD_INPUT, message + " To name an embedder, see larch help settings.");
                case MODEL -> new Failure(FAILED, Failures.describe(failure));
                default -> new Failure(FAILED, message);
            };
        }
        if (thrown instanceof NoSuchFileException) {
            return new Failure(BAD_INPUT, message + ": there is no such file or folder.");
        }
        if (thrown instanceof AccessDeniedException) {
            return new Failure(FAILED, message + ": permission denied.");
        }
        if (thrown instanceof FileSystemException onFile && "Not a directory".equals(onFile.getReason())) {
            return new Failure(BAD_INPUT, message + ".");
        }
        if (thrown instanceof IOException) {
            return new Failure(FAILED, message);
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(FAILED, "Out of memory. Give Java more, as in JAVA_OPTS=-Xmx4g.");
        }
        return new Failure(FAILED, "Unexpected failure: " + thrown + ". LARCH_DEBUG=1 shows where.");
    }
}
