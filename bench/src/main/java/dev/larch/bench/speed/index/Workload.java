package dev.larch.bench.speed.index;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Vectors to index, queries that are not among them, and what an exact search finds for each query. */
public final class Workload {
    /** Recall is of the top so many. */
    public static final int K = 10;

    /** Texts that differ only in case have one vector, and either is a right answer. */
    private static final double TIE = 1e-6;

    private final float[][] vectors;
    private final float[][] queries;
    private final float[] kthCosines;
    private final List<String> texts;

    /** Takes, for each query, its cosine with its K-th nearest vector. */
    public Workload(float[][] vectors, float[][] queries, float[] kthCosines) {
        this(vectors, queries, kthCosines, List.of());
    }

    /** The same with the texts of the vectors and then of the queries. */
    Workload(float[][] vectors, float[][] queries, float[] kthCosines, List<String> texts) {
        this.texts = texts;
        this.vectors = vectors;
        this.queries = queries;
        this.kthCosines = kthCosines;
    }

    public float[][] vectors() {
        return vectors;
    }

    public float[][] queries() {
        return queries;
    }

    List<String> texts() {
        return texts.subList(0, vectors.length);
    }

    String queryText(int query) {
        return texts.get(vectors.length + query);
    }

    /** The share of a query's true top K that is among the first K ids found. */
    public double recall(int query, int[] found) {
        return recall(queries[query], kthCosines[query], found, id -> vectors[id]);
    }

    /** As {@link #recall(int, int[])}, for vectors that are too many to hold. */
    public static double recall(float[] query, float kthCosine, int[] found, IntFunction<float[]> vectors) {
        long right = Arrays.stream(found)
                .limit(K)
                .distinct()
                .filter(id -> cosine(query, vectors.apply(id)) >= kthCosine - TIE)
                .count();
        return right / (double) K;
    }

    private static double cosine(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (double) a[i] * b[i];
        }
        return sum;
    }

    /** Writes it for another JVM to {@link #read}. */
    public void write(Path file) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (float[][] rows : new float[][][] {vectors, queries, {kthCosines}}) {
                out.writeInt(rows.length);
                out.writeInt(rows[0].length);
                ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * rows[0].length);
                for (float[] row : rows) {
                    bytes.asFloatBuffer().put(row);
                    out.write(bytes.array());
                }
            }
            out.write(new ObjectMapper().writeValueAsBytes(texts));
        }
    }

    public static Workload read(Path file) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))) {
            return new Workload(
                    readRows(in),
                    readRows(in),
                    readRows(in)[0],
                    List.of(new ObjectMapper().readValue(in.readAllBytes(), String[].class)));
        }
    }

    private static float[][] readRows(DataInputStream in) throws IOException {
        float[][] rows = new float[in.readInt()][in.readInt()];
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * rows[0].length);
        for (float[] row : rows) {
            in.readFully(bytes.array());
            bytes.asFloatBuffer().get(row);
        }
        return rows;
    }
}
