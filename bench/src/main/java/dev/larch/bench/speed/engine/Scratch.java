package dev.larch.bench.speed.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A temporary folder that is deleted on closing. */
public record Scratch(Path path) implements AutoCloseable {
    public static Scratch create() {
        try {
            return new Scratch(Files.createTempDirectory("larch-speed"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes what matches, children first, and returns how many that were. */
    int delete(Predicate<Path> doomed) {
        try (Stream<Path> all = Files.walk(path)) {
            int deleted = 0;
            for (Path file :
                    all.filter(doomed).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
                deleted++;
            }
            return deleted;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        delete(file -> true);
    }
}
