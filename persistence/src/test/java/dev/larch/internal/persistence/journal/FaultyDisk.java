package dev.larch.internal.persistence.journal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Real files behind calls that a test can watch and fail. Nothing is really forced, which keeps tests quick. */
public class FaultyDisk extends Disk {
    /** What the journal asks of a disk. */
    public enum Call {
        OPEN,
        WRITE,
        TRUNCATE,
        SYNC,
        REPLACE,
        DELETE,
        SYNC_DIRECTORY
    }

    /** Runs before each call, and fails it by throwing. */
    public interface Fault {
        void before(Call call) throws IOException;
    }

    public static final Fault NONE = call -> {};
    public static final Fault FULL = on(Call.WRITE, "No space left on device");

    public volatile Fault fault = NONE;
    private final List<Call> calls = new ArrayList<>();
    private int openFiles;

    public static Fault on(Call failing, String message) {
        return call -> {
            if (call == failing) {
                throw new IOException(message);
            }
        };
    }

    /** What Windows does while another process has the journal open, for so many attempts. */
    public static Fault inUse(int attempts) {
        AtomicInteger left = new AtomicInteger(attempts);
        return call -> {
            if ((call == Call.REPLACE || call == Call.DELETE) && left.getAndDecrement() > 0) {
                throw new AccessDeniedException("journal");
            }
        };
    }

    /** Returns the calls since this was last asked. */
    public synchronized List<Call> calls() {
        List<Call> made = List.copyOf(calls);
        calls.clear();
        return made;
    }

    public synchronized int openFiles() {
        return openFiles;
    }

    private synchronized void count(int files) {
        openFiles += files;
    }

    private void before(Call call) throws IOException {
        synchronized (this) {
            calls.add(call);
        }
        fault.before(call);
    }

    @Override
    public Output open(Path file) throws IOException {
        before(Call.OPEN);
        Output real = super.open(file);
        count(1);
        return new Output() {
            /** A write that fails has written half, as on a disk that fills up. */
            @Override
            public void write(long offset, byte[] bytes, int length) throws IOException {
                try {
                    before(Call.WRITE);
                } catch (IOException e) {
                    real.write(offset, bytes, length / 2);
                    throw e;
                }
                real.write(offset, bytes, length);
            }

            @Override
            public void truncate(long length) throws IOException {
                before(Call.TRUNCATE);
                real.truncate(length);
            }

            @Override
            public void sync() throws IOException {
                before(Call.SYNC);
            }

            @Override
            public void close() throws IOException {
                count(-1);
                real.close();
            }
        };
    }

    @Override
    public void replace(Path from, Path to) throws IOException {
        before(Call.REPLACE);
        super.replace(from, to);
    }

    @Override
    public void delete(Path file) throws IOException {
        before(Call.DELETE);
        super.delete(file);
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        before(Call.SYNC_DIRECTORY);
    }
}
