package dev.larch.bench.profile;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.TurnReader;
import dev.larch.internal.entry.Leaf;
import dev.larch.onnx.OnnxEmbedder;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;

/** The processor time that finding statements adds to a write. It leaves out the disk, which a write also waits for. */
final class WriteCost {
    private static final int WARM_UP_ROUNDS = 20;

    private WriteCost() {}

    static String of(List<Memory> memories) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        try (Embedder embedder = new OnnxEmbedder();
                Larch larch = Larch.builder().embedder(embedder).inMemory()) {
            Classifier classifier = Classifier.of(embedder.id());
            List<float[]> vectors =
                    embedder.embed(memories.stream().map(Memory::text).toList());
            long reading = 0;
            int statements = 0;
            for (int round = 0; round <= WARM_UP_ROUNDS; round++) {
                statements = 0;
                long start = threads.getCurrentThreadCpuTime();
                for (int i = 0; i < memories.size(); i++) {
                    String text = memories.get(i).text();
                    List<Leaf> leaves = List.of(new Leaf(text.length(), vectors.get(i)));
                    statements += new TurnReader(classifier, text, leaves)
                            .statements()
                            .size();
                }
                reading = threads.getCurrentThreadCpuTime() - start;
            }
            MemorySpace space = larch.space("life");
            long start = cpuOfAll(threads);
            memories.forEach(space::remember);
            long writing = cpuOfAll(threads) - start;
            return "Finding %d statements in %d turns took %.0f microseconds a turn, %.1f%% of a write's %.0f."
                    .formatted(
                            statements,
                            memories.size(),
                            reading / 1e3 / memories.size(),
                            100.0 * reading / writing,
                            writing / 1e3 / memories.size());
        }
    }

    /** The embedder runs on a thread of the store's. */
    private static long cpuOfAll(ThreadMXBean threads) {
        return Arrays.stream(threads.getAllThreadIds())
                .map(threads::getThreadCpuTime)
                .filter(nanos -> nanos > 0)
                .sum();
    }
}
