package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.file.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The calls by which a journal changes its files. Tests put a disk here that fills up, fails or loses power. */
public class Disk {
    /** Opens a file for writing, and makes it if it is missing. */
    public Output open(Path file) throws IOException {
        PrivateFiles.createFile(file);
        return new FileOutput(new RandomAccessFile(file.toFile(), "rw"));
    }

    /** Renames a file over another, in one step. */
    public void replace(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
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

    /** Not a channel, which one interrupted writer would close for all. */
    private record FileOutput(RandomAccessFile file) implements Output {
        @Override
        public void write(long offset, byte[] bytes, int length) throws IOException {
            file.seek(offset);
            file.write(bytes, 0, length);
        }

        @Override
        public void truncate(long length) throws IOException {
            file.setLength(length);
        }

        @Override
        public void sync() throws IOException {
            file.getFD().sync();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
