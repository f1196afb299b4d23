package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.file.UninterruptibleFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** The calls by which a journal changes its files. Tests put a disk here that fills up, fails or loses power. */
public class Disk {
    /** Opens a file for writing, and makes it if it is missing. */
    public Output open(Path file) throws IOException {
        PrivateFiles.createFile(file);
        UninterruptibleFile writing = new UninterruptibleFile(file, StandardOpenOption.WRITE);
        try {
            return new FileOutput(writing, AsynchronousFileChannel.open(file, StandardOpenOption.WRITE));
        } catch (IOException e) {
            writing.close();
            throw e;
        }
    }

    /** Renames a file over another, in one step. */
    public void replace(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    public void delete(Path file) throws IOException {
        Files.deleteIfExists(file);
    }

    public void syncDirectory(Path directory) throws IOException {
        PrivateFiles.syncDirectory(directory);
    }

    /** A file that is being written. Only {@link #sync} runs beside other calls. */
    public interface Output extends Closeable {
        void write(long offset, byte[] bytes, int length) throws IOException;

        void truncate(long length) throws IOException;

        void sync() throws IOException;
    }

    /**
     * A force that an interrupt cut short could not be repeated, because the system reports a lost page only once. An
     * asynchronous channel ignores interrupts, and forces on the caller's thread.
     */
    private record FileOutput(UninterruptibleFile file, AsynchronousFileChannel forcing) implements Output {

        @Override
        public void write(long offset, byte[] bytes, int length) throws IOException {
            file.write(offset, bytes, length);
        }

        @Override
        public void truncate(long length) throws IOException {
            file.truncate(length);
        }

        @Override
        public void sync() throws IOException {
            forcing.force(false);
        }

        @Override
        public void close() throws IOException {
            try (file) {
                forcing.close();
            }
        }
    }
}
