package dev.larch.internal.persistence.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;

/**
 * A file that is read and written at offsets. An interrupt closes a {@code FileChannel} for all its users, so the
 * channel is then opened again and the call repeated, which an offset makes harmless.
 */
public final class UninterruptibleFile implements Closeable {
    /** A channel copies through native memory that each thread keeps, as large as the most that it was ever given. */
    private static final int MOST_AT_ONCE = 128 << 10;

    private final Path path;
    private final OpenOption mode;
    private FileChannel channel;
    private boolean reopened;
    private boolean closed;

    public UninterruptibleFile(Path path, OpenOption mode) throws IOException {
        this.path = path;
        this.mode = mode;
        this.channel = FileChannel.open(path, mode);
    }

    /** Returns how many bytes were read, which is fewer than were wanted only at the end of the file. */
    public int read(long offset, byte[] into, int wanted) throws IOException {
        return read(offset, into, 0, wanted);
    }

    /** The same, into an array from an index on. */
    public synchronized int read(long offset, byte[] into, int from, int wanted) throws IOException {
        return PrivateFiles.uninterrupted(() -> {
            int done = 0;
            while (done < wanted) {
                int count = channel().read(slice(into, from + done, from + wanted), offset + done);
                if (count < 0) {
                    break;
                }
                done += count;
            }
            return done;
        });
    }

    public synchronized void write(long offset, byte[] bytes, int length) throws IOException {
        PrivateFiles.uninterrupted(() -> {
            int done = 0;
            while (done < length) {
                done += channel().write(slice(bytes, done, length), offset + done);
            }
            return done;
        });
    }

    private static ByteBuffer slice(byte[] bytes, int from, int to) {
        return ByteBuffer.wrap(bytes, from, Math.min(MOST_AT_ONCE, to - from));
    }

    public synchronized long length() throws IOException {
        return PrivateFiles.uninterrupted(() -> channel().size());
    }

    public synchronized void truncate(long length) throws IOException {
        PrivateFiles.uninterrupted(() -> channel().truncate(length));
    }

    /** Whether it was ever opened again, when another file may have had its name. */
    public synchronized boolean wasReopened() {
        return reopened;
    }

    private FileChannel channel() throws IOException {
        if (!channel.isOpen() && !closed) {
            channel = FileChannel.open(path, mode);
            reopened = true;
        }
        return channel;
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        channel.close();
    }
}
