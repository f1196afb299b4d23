package dev.larch.cli.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** A private, temporary directory for a store that is not to be kept. */
public final class Scratch implements Closeable {
    private final Path path;

    public Scratch() throws IOException {
        path = Files.createTempDirectory("larch-");
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(path);
    }
}
