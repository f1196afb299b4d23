package dev.larch.internal.space;

import dev.larch.LarchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private temporary directory, which is deleted with all that is in it. */
record Scratch(Path directory) implements AutoCloseable {
    static Scratch create() {
        try {
            return new Scratch(Files.createTempDirectory("larch"));
        } catch (IOException e) {
            throw new LarchException(LarchException.Reason.UNAVAILABLE, "No temporary directory can be made: " + e, e);
        }
    }

    @Override
    public void close() {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new LarchException(
                    LarchException.Reason.UNAVAILABLE,
                    directory + " holds a copy of the store and could not be deleted: " + e,
                    e);
        }
    }
}
