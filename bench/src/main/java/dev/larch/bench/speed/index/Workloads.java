package dev.larch.bench.speed.index;

import dev.larch.bench.speed.sample.Split;
import dev.larch.internal.tree.vector.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the right answers, by comparing every query with every vector. It uses no index. */
public final class Workloads {
    /** So many queries stay in the processor's cache while the vectors stream past. */
    private static final int BLOCK = 125;

    private Workloads() {}

    public static Workload of(Split split) {
        float[][] vectors = new float[split.size()][];
        Arrays.setAll(vectors, split::vector);
        float[][] queries = queries(split);
        List<String> texts = Stream.concat(
                        IntStream.range(0, vectors.length).mapToObj(split::text),
                        IntStream.range(0, queries.length).mapToObj(split::queryText))
                .toList();
        return new Workload(vectors, queries, kthCosines(queries, vectors.length, id -> vectors[id]), texts);
    }

    public static float[][] queries(Split split) {
        float[][] queries = new float[split.queries()][];
        Arrays.setAll(queries, split::queryVector);
        return queries;
    }

    /** Each query's cosine with its K-th nearest vector. */
    public static float[] kthCosines(float[][] queries, int size, IntFunction<float[]> vectors) {
        float[][] best = new float[queries.length][Workload.K];
        Arrays.stream(best).forEach(row -> Arrays.fill(row, -2));
        IntStream.range(0, (queries.length + BLOCK - 1) / BLOCK).parallel().forEach(block -> {
            for (int id = 0; id < size; id++) {
                float[] vector = vectors.apply(id);
                for (int q = block * BLOCK; q < Math.min(queries.length, (block + 1) * BLOCK); q++) {
                    float cosine = Kernels.BEST.dot(queries[q], vector);
                    if (cosine > best[q][0]) {
                        best[q][0] = cosine;
                        Arrays.sort(best[q]);
                    }
                }
            }
        });
        float[] kth = new float[queries.length];
        for (int q = 0; q < kth.length; q++) {
            kth[q] = best[q][0];
        }
        return kth;
    }
}
