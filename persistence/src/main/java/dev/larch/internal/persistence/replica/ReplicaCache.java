package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.directory.SpaceKey;
import dev.larch.internal.persistence.directory.SpaceLayout;
import dev.larch.internal.persistence.file.LockFile;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A replica's directory of local copies, one for each space, kept within a size limit. Several processes may share it:
 * a copy is used or deleted only under its lock. The fields are guarded by this object.
 */
final class ReplicaCache {

    private static final Set<String> IGNORED = Set.of("lost+found", ".DS_Store", "Thumbs.db");

    /** A copy that is not open here. Its position is {@link JournalPosition#NONE} unless it was closed cleanly. */
    private record Copy(JournalPosition position, long bytes, long modified) {}

    private final Path root;
    private final long limit;
    private final Map<SpaceKey, Copy> closedOldestFirst = new LinkedHashMap<>();
    private final Map<SpaceKey, Long> openBytes = new HashMap<>();
    private volatile long total;
    private boolean ended;

    ReplicaCache(Path directory, long limit) {
        this.root = directory.toAbsolutePath().normalize();
        this.limit = limit;
        try {
            requireCacheOrEmpty();
        } catch (IOException e) {
            throw PrivateFiles.failure("read", root, e);
        }
    }

    private void requireCacheOrEmpty() throws IOException {
        if (Files.isRegularFile(root)) {
            throw notACache("it is a file");
        }
        boolean empty = PrivateFiles.list(root).stream()
                .allMatch(file -> IGNORED.contains(file.getFileName().toString()));
        // The marker is made first and looked for last, so another process that starts now is not in the way.
        if (!empty && !Files.exists(root.resolve(SpaceLayout.CACHE_MARKER))) {
            throw notACache(
                    Files.exists(root.resolve("larch.store"))
                            ? "it is an embedded store, which a backup can copy into the database"
                            : "it holds other files and no " + SpaceLayout.CACHE_MARKER);
        }
    }

    private StorageException notACache(String why) {
        return new StorageException(
                Reason.NOT_A_STORE,
                root + " cannot be a database's cache: " + why + ". Give a directory that is new or empty.");
    }

    SpaceLayout layout(SpaceKey key) {
        return new SpaceLayout(root, key);
    }

    /** Takes a space's copy for this process, or returns null if another has it. */
    synchronized LockFile.@Nullable Hold take(SpaceKey key) {
        try {
            PrivateFiles.createDirectory(root);
            PrivateFiles.createFile(root.resolve(SpaceLayout.CACHE_MARKER));
            PrivateFiles.createDirectory(SpaceLayout.spaces(root));
            LockFile.Hold hold = lock(key);
            if (hold == null) {
                return null;
            }
            try {
                // Not durably: a cache may be lost, and other spaces would wait for the disk meanwhile.
                PrivateFiles.makePrivate(Files.createDirectories(layout(key).directory()));
            } catch (IOException e) {
                hold.close();
                throw e;
            }
            forget(key);
            openBytes.put(key, 0L);
            measure(key);
            return hold;
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", root, e);
        }
    }

    /** Takes note of the size of an open copy, which may have changed. */
    synchronized void measure(SpaceKey key) {
        Long before = openBytes.get(key);
        if (before != null) {
            long bytes = bytesOf(key);
            openBytes.put(key, bytes);
            total += bytes - before;
            evict();
        }
    }

    /** Gives a copy back, and deletes it unless it was saved. */
    synchronized void release(SpaceKey key, LockFile.Hold hold) {
        hold.close();
        Long bytes = openBytes.remove(key);
        total -= bytes == null ? 0 : bytes;
        // The next process to start learns from this which copies were used last.
        layout(key).directory().toFile().setLastModified(System.currentTimeMillis());
        if (note(key).position.equals(JournalPosition.NONE)) {
            delete(key);
        }
        evict();
    }

    /** Whether the open copies alone take more than the limit. */
    boolean isOverfull() {
        return total > limit;
    }

    /** Looks at what is on disk, which other processes change too, and returns the places of the closed copies. */
    Map<SpaceKey, JournalPosition> survey() {
        Map<SpaceKey, Long> found = new HashMap<>();
        try {
            for (Path directory : PrivateFiles.list(SpaceLayout.spaces(root))) {
                SpaceKey.parse(directory).ifPresent(key -> found.put(key, modified(key)));
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("read", root, e);
        }
        found.entrySet().stream()
                .sorted(Comparator.comparingLong(Map.Entry::getValue))
                .forEach(copy -> noteIfChanged(copy.getKey(), copy.getValue()));
        return closedAmong(found.keySet());
    }

    private synchronized void noteIfChanged(SpaceKey key, long modified) {
        Copy known = closedOldestFirst.get(key);
        if (!openBytes.containsKey(key) && (known == null || known.modified != modified)) {
            note(key);
        }
    }

    private synchronized Map<SpaceKey, JournalPosition> closedAmong(Set<SpaceKey> found) {
        Set<SpaceKey> unseen = new HashSet<>(closedOldestFirst.keySet());
        unseen.removeAll(found);
        unseen.stream().filter(key -> modified(key) == 0).forEach(this::forget);
        evict();
        Map<SpaceKey, JournalPosition> places = new HashMap<>();
        closedOldestFirst.forEach((key, copy) -> places.put(key, copy.position));
        return places;
    }

    /** Deletes a copy, unless a process has it open, which then answers for it. */
    synchronized void delete(SpaceKey key) {
        forget(key);
        if (ended) {
            return;
        }
        Path directory = layout(key).directory();
        try (LockFile.Hold hold = lock(key)) {
            if (hold != null) {
                for (Path file : PrivateFiles.list(directory)) {
                    Files.deleteIfExists(file);
                }
                Files.deleteIfExists(directory);
            }
        } catch (IOException e) {
            Log.warn("Could not delete " + directory, e);
        }
    }

    /** Keeps a sweep that is still running from changing the directory after the store has closed. */
    synchronized void end() {
        ended = true;
    }

    private void evict() {
        while (total > limit && !closedOldestFirst.isEmpty()) {
            delete(closedOldestFirst.keySet().iterator().next());
        }
    }

    private synchronized Copy note(SpaceKey key) {
        forget(key);
        long modified = modified(key);
        JournalPosition saved =
                Manifest.read(layout(key).directory()).map(Manifest::position).orElse(JournalPosition.NONE);
        Copy copy = new Copy(saved, bytesOf(key), modified);
        closedOldestFirst.put(key, copy);
        total += copy.bytes;
        return copy;
    }

    private synchronized void forget(SpaceKey key) {
        Copy copy = closedOldestFirst.remove(key);
        total -= copy == null ? 0 : copy.bytes;
    }

    private LockFile.@Nullable Hold lock(SpaceKey key) throws IOException {
        return LockFile.tryLock(root.resolve(SpaceLayout.CACHE_MARKER), key.mapsSlot(), false);
    }

    /** Zero if the copy is gone. */
    private long modified(SpaceKey key) {
        return layout(key).directory().toFile().lastModified();
    }

    private long bytesOf(SpaceKey key) {
        List<Path> files;
        try {
            files = PrivateFiles.list(layout(key).directory());
        } catch (IOException e) {
            Log.warn("A cached space does not count towards the cache's limit", e);
            return 0;
        }
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }
}
