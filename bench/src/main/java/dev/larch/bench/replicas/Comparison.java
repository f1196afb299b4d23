package dev.larch.bench.replicas;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The measurements, in the order in which they build on each other. Each prints its own lines. */
final class Comparison {
    /** How many of the texts are kept back as queries and as single writes. */
    static final int QUERIES = 500;

    private static final String SPACE = "ada";
    private static final double LEAST_IMPORT_RATIO = 0.7;
    private static final int BATCH = 256;
    private static final int IMPORT_ROUNDS = 4;
    private static final int TURNS_PER_SESSION = 20;
    private static final int LOADS = 3;
    private static final int THREADS = 4;
    private static final Instant FIRST_DAY = Instant.parse("2024-01-01T09:00:00Z");

    private final Workspace workspace;
    private final Embedder embedder;
    private final List<Memory> memories;
    private final List<String> spare;
    private final List<float[]> spareVectors;

    Comparison(Workspace workspace, Embedder embedder, List<String> texts) {
        this.workspace = workspace;
        this.embedder = embedder;
        int count = texts.size() - QUERIES;
        memories = IntStream.range(0, count)
                .mapToObj(i -> turn(i, texts.get(i)).build())
                .toList();
        spare = texts.subList(count, texts.size());
        spareVectors = embedder.embed(spare);
    }

    private static Memory.Builder turn(int number, String text) {
        int session = number / TURNS_PER_SESSION;
        return Memory.builder()
                .text(text)
                .speaker(number % 2 == 0 ? "user" : "assistant")
                .session("s" + session)
                .time(FIRST_DAY.plus(Duration.ofDays(session)).plusSeconds(number % TURNS_PER_SESSION));
    }

    /** Returns whether both targets were met. */
    boolean run() {
        print(
                "PostgreSQL %s, Java %s, %d cores, %,d memories of %.0f characters%n",
                workspace.ask("SHOW server_version"),
                Runtime.version().feature(),
                Runtime.getRuntime().availableProcessors(),
                memories.size(),
                memories.stream()
                        .mapToInt(memory -> memory.text().length())
                        .average()
                        .orElseThrow());
        print("%-44s %10s %10s", "", "embedded", "PostgreSQL");
        boolean met;
        try (Larch embedded = builder().open(workspace.directory("embedded"));
                Larch replica = replica("first")) {
            met = bulkImport(embedded.space(SPACE), replica.space(SPACE));
            met &= warmRecall(embedded.space(SPACE), replica.space(SPACE));
        }
        coldLoads();
        try (Larch embedded = builder().open(workspace.directory("embedded"));
                Larch replica = replica("first")) {
            singleWrites(embedded, replica);
        }
        print("%nTargets (import at least 70%% of the rate, a warm recall one round trip): %s", met ? "met" : "MISSED");
        return met;
    }

    /** The sweep is put off, so that each round trip that is counted is the measured call's. */
    private Larch.Builder builder() {
        return Larch.builder().embedder(embedder).requireOffHeap(true).purgeDelay(Duration.ofHours(1));
    }

    private Larch replica(String cache) {
        return builder().database(workspace.database()).open(workspace.directory(cache));
    }

    /** Runs two pieces of work, the first one first in rounds 0, 3, 4, 7 and so on. */
    private static void takeTurns(int round, Runnable first, Runnable second) {
        List<Runnable> order = (round + 1) % 4 < 2 ? List.of(first, second) : List.of(second, first);
        order.forEach(Runnable::run);
    }

    private boolean bulkImport(MemorySpace embedded, MemorySpace replica) {
        try (Larch warmUp = builder().open(workspace.directory("warm-up"))) {
            importAll(warmUp.space(SPACE), memories.subList(0, memories.size() / 10));
        }
        Timings local = new Timings();
        Timings shared = new Timings();
        long walBefore = workspace.walBytes();
        int count = memories.size();
        for (int round = 0; round < IMPORT_ROUNDS; round++) {
            List<Memory> part = memories.subList(count * round / IMPORT_ROUNDS, count * (round + 1) / IMPORT_ROUNDS);
            takeTurns(
                    round,
                    () -> local.time(() -> importAll(embedded, part)),
                    () -> shared.time(() -> importAll(replica, part)));
        }
        double ratio = local.totalSeconds() / shared.totalSeconds();
        print(
                "%-44s %10.0f %10.0f   %.0f%%",
                "Import of text, with summaries (memories/s)",
                count / local.totalSeconds(),
                count / shared.totalSeconds(),
                100 * ratio);
        row("  tables and indexes (bytes per memory)", (double) workspace.tableBytes() / count);
        row("  write-ahead log (bytes per memory)", (double) (workspace.walBytes() - walBefore) / count);
        return ratio >= LEAST_IMPORT_RATIO;
    }

    private static void importAll(MemorySpace space, List<Memory> memories) {
        for (int from = 0; from < memories.size(); from += BATCH) {
            space.rememberAll(memories.subList(from, Math.min(memories.size(), from + BATCH)));
        }
        space.awaitSummaries();
    }

    private Query embeddedQuery(int number) {
        return Query.builder(spare.get(number)).vector(spareVectors.get(number)).build();
    }

    private boolean warmRecall(MemorySpace embedded, MemorySpace replica) {
        for (int i = 0; i < 4 * QUERIES; i++) {
            embedded.recall(embeddedQuery(i % QUERIES));
            replica.recall(embeddedQuery(i % QUERIES));
        }
        compare("Warm recall of text (median ms)", embedded, replica, (space, i) -> space.recall(spare.get(i)));
        compare("  with the vector given", embedded, replica, (space, i) -> space.recall(embeddedQuery(i)));
        Timings bare = new Timings();
        for (int i = 0; i < QUERIES; i++) {
            embedded.recall(embeddedQuery(i));
            bare.time(() -> workspace.ask("SELECT 1"));
        }
        print("%-44s %10s %10.3f", "  SELECT 1, for scale", "", bare.medianMillis());
        long trips = CountingSockets.during(() -> spare.forEach(replica::recall));
        print("%-44s %10s %10.2f", "  round trips", "", (double) trips / QUERIES);
        return trips <= QUERIES;
    }

    private static void compare(
            String what, MemorySpace embedded, MemorySpace replica, ObjIntConsumer<MemorySpace> call) {
        Timings local = new Timings();
        Timings shared = new Timings();
        IntStream.range(0, QUERIES)
                .forEach(i -> takeTurns(
                        i,
                        () -> local.time(() -> call.accept(embedded, i)),
                        () -> shared.time(() -> call.accept(replica, i))));
        print(
                "%-44s %10.3f %10.3f   %+.3f",
                what, local.medianMillis(), shared.medianMillis(), shared.medianMillis() - local.medianMillis());
    }

    private void coldLoads() {
        row("Open and first recall, empty disk (ms)", medianLoad("cold"));
        row("  cache (bytes per memory)", (double) workspace.fileBytes("cold0") / memories.size());
        row("  again, from that cache (ms)", medianLoad("cold"));
        Timings compaction = new Timings();
        try (Larch larch = replica("cold0")) {
            larch.space(SPACE).recall(embeddedQuery(0));
            compaction.time(larch.space(SPACE)::compact);
        }
        row("Compaction (ms)", compaction.medianMillis());
        row("  empty disk, afterwards (ms)", medianLoad("compacted"));
    }

    private double medianLoad(String cache) {
        Timings loads = new Timings();
        for (int i = 0; i < LOADS; i++) {
            String directory = cache + i;
            CompletableFuture<Larch> opened = new CompletableFuture<>();
            loads.time(() -> {
                opened.complete(replica(directory));
                opened.join().space(SPACE).recall(embeddedQuery(0));
            });
            try (Larch larch = opened.join()) {
                if (larch.space(SPACE).stats().memories() != memories.size()
                        || larch.metrics().getOrDefault("embed.count", 0L) != 0) {
                    throw new IllegalStateException("A cold replica missed a memory or called the embedder");
                }
            }
        }
        return loads.medianMillis();
    }

    private void write(MemorySpace space, int number) {
        space.remember(
                turn(number, spare.get(number)).vector(spareVectors.get(number)).build());
    }

    private void singleWrites(Larch embedded, Larch replica) {
        compare("One write, vector given (median ms)", embedded.space("bob"), replica.space("bob"), this::write);
        replica.space("bob").awaitSummaries();
        long walBefore = workspace.walBytes();
        long trips = CountingSockets.during(() -> write(replica.space("bob"), 0));
        print("%-44s %10s %10d", "  round trips", "", trips);
        print(
                "%-44s %10.0f %10.0f",
                "  writes/s, " + THREADS + " threads on a space each",
                rate(embedded, this::write),
                rate(replica, this::write));
        row("  write-ahead log (bytes per write)", (workspace.walBytes() - walBefore) / (1.0 + THREADS * QUERIES));
        ObjIntConsumer<MemorySpace> lookUp = (space, i) -> space.get("absent");
        print("%-44s %10s %10.0f", "Freshness checks/s, " + THREADS + " threads", "", rate(replica, lookUp, 20));
    }

    private static double rate(Larch larch, ObjIntConsumer<MemorySpace> call) {
        return rate(larch, call, 1);
    }

    private static double rate(Larch larch, ObjIntConsumer<MemorySpace> call, int passes) {
        List<MemorySpace> spaces = IntStream.range(0, THREADS)
                .mapToObj(i -> larch.space("user " + i))
                .toList();
        Timings all = new Timings();
        all.time(() -> spaces.stream()
                .map(space -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, passes * QUERIES).forEach(i -> call.accept(space, i % QUERIES)),
                        calls -> new Thread(calls).start()))
                .toList()
                .forEach(CompletableFuture::join));
        spaces.forEach(MemorySpace::awaitSummaries);
        return THREADS * passes * QUERIES / all.totalSeconds();
    }

    private static void row(String what, double value) {
        print("%-44s %10s %10.0f", what, "", value);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the dependencies.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
