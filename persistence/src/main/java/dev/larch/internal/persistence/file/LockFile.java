package dev.larch.internal.persistence.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Locks on single bytes of a file, which the system releases when their process dies.
 *
 * <p>POSIX drops all of a process's locks on a file when any descriptor of it is closed, so the whole JVM shares one
 * channel per file. Nothing that is called on that channel reacts to an interrupt.
 */
public final class LockFile {
    private static final Map<Object, LockFile> OPEN = new HashMap<>();

    private final Object key;
    private final FileChannel channel;
    private final Map<Long, LockedByte> slots = new HashMap<>();

    private LockFile(Object key, FileChannel channel) {
        this.key = key;
        this.channel = channel;
    }

    /** Locks one byte of an existing file, or returns null at once if this or another process is in the way. */
    public static @Nullable Hold tryLock(Path file, long slot, boolean shared) throws IOException {
        Object fileKey = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        Object key = fileKey != null ? fileKey : file.toRealPath();
        synchronized (OPEN) {
            LockFile locks = OPEN.get(key);
            if (locks == null) {
                locks = new LockFile(key, FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE));
                OPEN.put(key, locks);
            }
            try {
                return locks.take(slot, shared);
            } finally {
                locks.closeIfUnused();
            }
        }
    }

    private @Nullable Hold take(long index, boolean shared) throws IOException {
        LockedByte slot = slots.get(index);
        if (slot == null) {
            FileLock lock;
            try {
                lock = channel.tryLock(index, 1, shared);
            } catch (OverlappingFileLockException heldInAnotherClassLoader) {
                return null;
            }
            if (lock == null) {
                return null;
            }
            slot = new LockedByte(lock);
            slots.put(index, slot);
        } else if (!shared || !slot.lock.isShared()) {
            return null;
        }
        slot.holders++;
        return new Hold(slot);
    }

    private void closeIfUnused() throws IOException {
        if (slots.isEmpty()) {
            OPEN.remove(key);
            channel.close();
        }
    }

    private static final class LockedByte {
        final FileLock lock;
        int holders;

        LockedByte(FileLock lock) {
            this.lock = lock;
        }
    }

    /** One holder's share of a lock. Closing it again does nothing. */
    public final class Hold implements AutoCloseable {
        private final LockedByte slot;
        private boolean released;

        private Hold(LockedByte slot) {
            this.slot = slot;
        }

        @Override
        public void close() {
            synchronized (OPEN) {
                if (!released && --slot.holders == 0) {
                    unlock();
                }
                released = true;
            }
        }

        private void unlock() {
            try {
                slots.remove(slot.lock.position());
                slot.lock.release();
                closeIfUnused();
            } catch (IOException e) {
                Log.warn("A lock could not be released", e);
            }
        }
    }
}
