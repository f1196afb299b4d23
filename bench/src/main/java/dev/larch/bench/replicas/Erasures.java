package dev.larch.bench.replicas;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The bytes that erasures write in one space. Before each, the files are forced and PostgreSQL makes a checkpoint, so
 * every page that it touches counts in full.
 */
final class Erasures {
    static final Path COUNTERS = Path.of("/proc/self/io");

    private static final long TARGET = 2_000_000;
    private static final int TIMES = 5;
    private static final int BATCH = 1000;
    private static final int DIMENSIONS = 384;
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

    enum Place {
        DIRECTORY,
        POSTGRES
    }

    /** Bytes given to write calls, bytes that the system marked for the disk, and bytes of write-ahead log. */
    private record Written(long calls, long disk, long log) {
        Written less(Written other) {
            return new Written(calls - other.calls, disk - other.disk, log - other.log);
        }

        Written most(Written other) {
            return new Written(Math.max(calls, other.calls), Math.max(disk, other.disk), Math.max(log, other.log));
        }
    }

    /** Sums a random vector for each word. */
    private static final class WordSums implements Embedder {
        @Override
        public List<float[]> embed(List<String> texts) {
            return texts.stream().map(WordSums::vector).toList();
        }

        private static float[] vector(String text) {
            float[] sum = new float[DIMENSIONS];
            for (String word : text.split(" ", -1)) {
                SplittableRandom noise = new SplittableRandom(word.hashCode());
                for (int i = 0; i < sum.length; i++) {
                    sum[i] += noise.nextFloat() - 0.5f;
                }
            }
            return sum;
        }

        @Override
        public String id() {
            return "word-sums";
        }

        @Override
        public int dimensions() {
            return DIMENSIONS;
        }
    }

    private final Workspace workspace;
    private final Place place;
    private final List<String> lines;
    private final int size;
    private final Path store;
    private int erased;
    private int stored;
    private boolean met = true;

    Erasures(Workspace workspace, Place place, List<String> lines, int size) {
        this.workspace = workspace;
        this.place = place;
        this.lines = lines;
        this.size = size;
        this.store = workspace.directory("store");
    }

    /** Returns whether every erasure met the target. */
    boolean run(boolean compact) {
        System.out.printf(
                Locale.ROOT,
                "%n%-44s %12s %12s %12s%n",
                String.format(Locale.ROOT, "%s, %,d memories: most KB of %d", place, size, TIMES),
                "write calls",
                "for the disk",
                "log");
        try (Larch larch = builder().open(store)) {
            while (stored < size) {
                larch.space("ada").rememberAll(next(Math.min(BATCH, size - stored)));
            }
            larch.space("ada").awaitSummaries();
        }
        row("Open, forget, summarize, close", () -> {
            try (Larch larch = builder().open(store)) {
                forget(larch.space("ada"));
            }
        });
        try (Larch larch = builder()
                .purgeDelay(Duration.ofMillis(200))
                .sizeLimit(size - 2 * TIMES)
                .open(store)) {
            MemorySpace ada = larch.space("ada");
            ada.stats();
            row("Forget, summarize, purge in an open store", () -> {
                forget(ada);
                awaitPurge();
            });
            row("One turn at the size limit, and its purge", () -> {
                ada.rememberAll(next(1));
                ada.awaitSummaries();
                awaitPurge();
            });
            longestRead("a purge", ada, () -> {
                forget(ada);
                awaitPurge();
            });
            if (compact) {
                longestRead("a compaction", ada, ada::compact);
            }
        }
        return met;
    }

    private Larch.Builder builder() {
        Larch.Builder builder = Larch.builder().embedder(new WordSums()).executor(never -> {});
        return place == Place.POSTGRES ? builder.database(workspace.database()) : builder;
    }

    private List<Memory> next(int count) {
        return IntStream.range(stored, stored += count)
                .mapToObj(turn -> Memory.builder()
                        .id("turn" + turn)
                        .text(lines.get(turn % lines.size()))
                        .speaker(turn % 2 == 0 ? "Ada" : "Ben")
                        .session("session" + turn / 25)
                        .time(START.plus(Duration.ofMinutes(turn + 300L * (turn / 25))))
                        .build())
                .toList();
    }

    /** Takes them from all over the space, but not from its start, which the size limit takes. */
    private void forget(MemorySpace space) {
        space.forget("turn" + (size - 1 - erased++ * (size / (2 * TIMES + 2))));
        space.awaitSummaries();
    }

    private void awaitPurge() {
        String[] notes;
        do {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            notes = store.resolve("unpurged").toFile().list();
        } while ((notes != null && notes.length > 0)
                || (place == Place.POSTGRES
                        && !workspace
                                .ask("SELECT count(unpurged_since) FROM larch_spaces")
                                .equals("0")));
    }

    private void row(String name, Runnable erasure) {
        Written most = new Written(0, 0, 0);
        for (int i = 0; i < TIMES; i++) {
            settle();
            Written before = written();
            erasure.run();
            most = most.most(written().less(before));
        }
        boolean within = Math.max(most.calls, most.disk) + most.log <= TARGET;
        met &= within;
        System.out.printf(
                Locale.ROOT,
                "%-44s %,12d %,12d %,12d%s%n",
                name,
                most.calls / 1000,
                most.disk / 1000,
                most.log / 1000,
                within ? "" : "  over 2 MB");
    }

    private void settle() {
        if (place == Place.POSTGRES) {
            workspace.ask("CHECKPOINT");
        }
        try (Stream<Path> files = Files.walk(store.resolve("spaces"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (FileChannel channel = FileChannel.open(file)) {
                    channel.force(true);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Written written() {
        return new Written(
                counter("wchar"), counter("write_bytes"), place == Place.POSTGRES ? workspace.walBytes() : 0);
    }

    private static long counter(String name) {
        try (Stream<String> counters = Files.lines(COUNTERS)) {
            return counters.filter(line -> line.startsWith(name + ": "))
                    .mapToLong(line -> Long.parseLong(line.substring(name.length() + 2)))
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void longestRead(String during, MemorySpace space, Runnable work) {
        space.recall(lines.get(0));
        long start = System.nanoTime();
        CompletableFuture<Void> running = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        long longest = 0;
        for (int i = 0; !running.isDone(); i++) {
            long asked = System.nanoTime();
            space.recall(lines.get(i % lines.size()));
            longest = Math.max(longest, System.nanoTime() - asked);
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        running.join();
        System.out.printf(
                Locale.ROOT,
                "The slowest recall during %s of %,d ms took %,d ms%n",
                during,
                (System.nanoTime() - start) / 1_000_000,
                longest / 1_000_000);
    }
}
