package dev.larch.internal.persistence.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * A disk with one directory that can tell what a power cut might leave of a file.
 *
 * <p>It keeps every state that a file, and the directory, went through since it was last forced. A cut takes the name,
 * the length and each sector from any of them, so writes are dropped, torn and reordered.
 */
final class VolatileDisk extends FaultyDisk {
    private static final int SECTOR = 512;

    private final List<Map<Path, Inode>> listings = new ArrayList<>(List.of(Map.of()));

    private static final class Inode {
        final List<byte[]> states = new ArrayList<>(List.of(new byte[0]));

        byte[] latest() {
            return states.get(states.size() - 1);
        }
    }

    Optional<byte[]> afterPowerCut(Path file, Random random) {
        listing();
        Inode inode = any(listings, random).get(file);
        if (inode == null) {
            return Optional.empty();
        }
        byte[] bytes = new byte[any(inode.states, random).length];
        random.nextBytes(bytes);
        for (int at = 0; at < bytes.length; at += SECTOR) {
            byte[] source = any(inode.states, random);
            int count = Math.min(SECTOR, Math.min(bytes.length, source.length) - at);
            if (count > 0) {
                System.arraycopy(source, at, bytes, at, count);
            }
        }
        return Optional.of(bytes);
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Starts the directory's next state. Files are deleted behind this disk's back. */
    private Map<Path, Inode> listing() {
        Map<Path, Inode> next = new HashMap<>(listings.get(listings.size() - 1));
        next.keySet().removeIf(Files::notExists);
        listings.add(next);
        return next;
    }

    @Override
    public Output open(Path file) throws IOException {
        listing();
        Output real = super.open(file);
        Inode inode = listing().computeIfAbsent(file, created -> new Inode());
        return new Output() {
            @Override
            public void write(long offset, byte[] bytes, int length) throws IOException {
                real.write(offset, bytes, length);
                byte[] next = Arrays.copyOf(inode.latest(), Math.max(inode.latest().length, (int) offset + length));
                System.arraycopy(bytes, 0, next, (int) offset, length);
                inode.states.add(next);
            }

            @Override
            public void truncate(long length) throws IOException {
                real.truncate(length);
                inode.states.add(Arrays.copyOf(inode.latest(), (int) length));
            }

            @Override
            public void sync() throws IOException {
                real.sync();
                inode.states.subList(0, inode.states.size() - 1).clear();
            }

            @Override
            public void close() throws IOException {
                real.close();
            }
        };
    }

    @Override
    public void replace(Path from, Path to) throws IOException {
        Inode moved = listing().get(from);
        super.replace(from, to);
        listing().put(to, moved);
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        super.syncDirectory(directory);
        listing();
        listings.subList(0, listings.size() - 1).clear();
    }
}
