package dev.larch.internal.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Looks at directories whose files may come and go meanwhile. */
final class Disks {
    private Disks() {}

    static List<Path> files(Path directory) {
        List<Path> files = new ArrayList<>();
        File[] entries = directory.toFile().listFiles();
        for (File entry : entries == null ? new File[0] : entries) {
            files.addAll(entry.isDirectory() ? files(entry.toPath()) : List.of(entry.toPath()));
        }
        return files;
    }

    static long bytes(Path directory) {
        return files(directory).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    /** Passes over empty files: closing the lock file would release this process's locks on it. */
    static boolean hold(Path directory, String text) {
        return files(directory).stream().anyMatch(file -> {
            try {
                return Files.size(file) > 0
                        && Files.readString(file, ISO_8859_1).contains(text);
            } catch (IOException deletedMeanwhile) {
                return false;
            }
        });
    }

    /** Waits for what a store's own timers or another process bring about. */
    static void eventually(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > 120_000_000_000L) {
                throw new AssertionError("It never happened that " + what);
            }
            LockSupport.parkNanos(20_000_000);
        }
    }
}
