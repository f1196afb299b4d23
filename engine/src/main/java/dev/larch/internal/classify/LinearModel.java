package dev.larch.internal.classify;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row of weights for each feature, with one weight for each of the {@link Labels}.
 *
 * <pre>
 * int hash of the labels' names, then for each row: int feature, float scale, one signed byte for each label
 * </pre>
 */
public final class LinearModel {
    /** The feature that every sentence has. */
    public static final int BIAS = -1;

    private static final int WIDTH = Labels.NAMES.size();
    private static final float[] ZEROS = new float[WIDTH];

    private final Int2ObjectMap<float[]> rows = new Int2ObjectOpenHashMap<>();

    final int fingerprint;

    public LinearModel(byte[] bytes) {
        fingerprint = Arrays.hashCode(bytes);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (in.getInt() != Labels.NAMES.hashCode()) {
            throw new IllegalStateException("The weights are for other labels. Run bench/run classifier.");
        }
        while (in.hasRemaining()) {
            float[] row = new float[WIDTH];
            rows.put(in.getInt(), row);
            float scale = in.getFloat();
            for (int i = 0, at = in.position(); i < WIDTH; i++) {
                row[i] = scale * bytes[at + i];
            }
            in.position(in.position() + WIDTH);
        }
    }

    static @Nullable LinearModel bundled(String file) {
        try (InputStream in = LinearModel.class.getResourceAsStream(file)) {
            return in == null ? null : new LinearModel(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] bytesOf(SortedMap<Integer, float[]> rows) {
        ByteBuffer out = ByteBuffer.wrap(new byte[Integer.BYTES + rows.size() * (Integer.BYTES + Float.BYTES + WIDTH)]);
        out.putInt(Labels.NAMES.hashCode());
        for (Map.Entry<Integer, float[]> row : rows.entrySet()) {
            float scale = Float.MIN_NORMAL;
            for (float weight : row.getValue()) {
                scale = Math.max(scale, Math.abs(weight) / Byte.MAX_VALUE);
            }
            out.putInt(row.getKey()).putFloat(scale);
            for (float weight : row.getValue()) {
                out.put((byte) Math.round(weight / scale));
            }
        }
        byte[] bytes = new byte[out.position()];
        out.get(0, bytes);
        return bytes;
    }

    boolean knows(int feature) {
        return rows.containsKey(feature);
    }

    float[] logits(Features features) {
        float[] weights = new float[features.hashes().size()];
        Arrays.fill(weights, features.weight());
        return sum(features.hashes()::getInt, weights);
    }

    /** A vector's features are its dimensions. */
    float[] logits(float[] vector) {
        return sum(dimension -> dimension, vector);
    }

    /** Rows are short, so four are added in one loop. Each sum keeps its order, and so its rounding. */
    private float[] sum(IntUnaryOperator feature, float[] values) {
        float[][] known = new float[values.length + 3][];
        float[] factors = new float[known.length];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            known[count] = rows.get(feature.applyAsInt(i));
            factors[count] = values[i];
            count += known[count] == null ? 0 : 1;
        }
        Arrays.fill(known, count, count + 3, ZEROS);
        float[] logits = rows.get(BIAS).clone();
        for (int i = 0; i < count; i += 4) {
            addFour(known, factors, i, logits);
        }
        return logits;
    }

    private static void addFour(float[][] rows, float[] factors, int first, float[] logits) {
        float[] a = rows[first];
        float[] b = rows[first + 1];
        float[] c = rows[first + 2];
        float[] d = rows[first + 3];
        float ofA = factors[first];
        float ofB = factors[first + 1];
        float ofC = factors[first + 2];
        float ofD = factors[first + 3];
        for (int i = 0; i < logits.length; i++) {
            logits[i] = logits[i] + ofA * a[i] + ofB * b[i] + ofC * c[i] + ofD * d[i];
        }
    }
}
