package dev.larch.bench.speed.engine;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.bench.speed.index.Timing;
import dev.larch.bench.speed.sample.Split;
import dev.larch.onnx.OnnxEmbedder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The default embedder alone, beside a durable import of the same texts.
 *
 * @param query embedding one query
 * @param embed per text, on all cores
 * @param bulkImport per text, with its embedding, the forced journal and the indexes
 * @param summaries per text, to bring the built-in summaries up to date after that
 * @param importShare the import's rate over the embedder's: the median of the rounds' own ratios
 * @param summarizedImportShare the same, with the summaries
 */
public record Embedding(
        Latency query,
        Timing embed,
        Timing bulkImport,
        Timing summaries,
        double importShare,
        double summarizedImportShare) {
    private static final int TEXTS_PER_ROUND = 1000;
    private static final int ROUNDS_PER_PASS = 3;

    static Embedding measure(Split split, int passes) {
        int rounds = passes * ROUNDS_PER_PASS;
        int count = Math.min(TEXTS_PER_ROUND, split.size() / (rounds + 1));
        List<Double> embed = new ArrayList<>();
        List<Double> bulkImport = new ArrayList<>();
        List<Double> summaries = new ArrayList<>();
        try (Embedder embedder = new OnnxEmbedder();
                Scratch folder = Scratch.create();
                Larch larch =
                        Larch.builder().embedder(embedder).requireOffHeap(true).open(folder.path())) {
            MemorySpace space = larch.space("bench");
            // The two take turns, so that a noisy machine slows both. The first round warms them up.
            for (int round = 0; round <= rounds; round++) {
                List<Memory> memories = IntStream.range(round * count, (round + 1) * count)
                        .mapToObj(i -> split.memory(i).toBuilder().vector(null).build())
                        .toList();
                List<String> texts = memories.stream()
                        .map(memory -> memory.speaker() + ": " + memory.text())
                        .toList();
                embed.add(nanos(() -> embedder.embed(texts)) / 1e3 / count);
                bulkImport.add(nanos(() -> space.importAll(memories)) / 1e3 / count);
                summaries.add(nanos(space::awaitSummaries) / 1e3 / count);
            }
            long[] query = IntStream.range(0, split.queries())
                    .mapToObj(split::queryText)
                    .mapToLong(text -> nanos(() -> embedder.embedQuery(text)))
                    .toArray();
            return new Embedding(
                    Latency.of(query),
                    warm(embed),
                    warm(bulkImport),
                    warm(summaries),
                    median(rounds, i -> embed.get(i) / bulkImport.get(i)),
                    median(rounds, i -> embed.get(i) / (bulkImport.get(i) + summaries.get(i))));
        }
    }

    private static double median(int rounds, IntFunction<Double> ofRound) {
        return Timing.of(IntStream.rangeClosed(1, rounds).mapToObj(ofRound).toList())
                .median();
    }

    private static Timing warm(List<Double> rounds) {
        return Timing.of(rounds.subList(1, rounds.size()));
    }

    private static long nanos(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return System.nanoTime() - start;
    }
}
