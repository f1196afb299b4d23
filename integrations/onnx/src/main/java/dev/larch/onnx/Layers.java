package dev.larch.onnx;

import dev.larch.onnx.Architecture.Part;
import dev.larch.onnx.Safetensors.Tensor;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Map;
import java.util.function.Function;

/** Writes the graph of a checkpoint's transformer layers: a row for each token in, and a row for each token out. */
final class Layers {
    static final String EMBEDDINGS = "embeddings";
    static final String POSITION_BIAS = "position_bias";

    /** Seven bits, since two products of eight overflow the 16-bit sums of a processor without VNNI. */
    private static final int LARGEST_BYTE = 63;

    private final Graph graph = new Graph();
    private final Checkpoint checkpoint;
    private final boolean forScores;

    /**
     * For scores, only the first token's row comes out, and products are of bytes, which is much faster.
     * Vectors are stored and must be the same on every processor, so they get the weights as they are.
     */
    Layers(Checkpoint checkpoint, boolean forScores) {
        this.checkpoint = checkpoint;
        this.forScores = forScores;
    }

    Session load() {
        String bias = checkpoint.architecture() == Architecture.MPNET ? graph.input(POSITION_BIAS) : "";
        String rows = normalized(graph.input(EMBEDDINGS), "embeddings.LayerNorm");
        for (int layer = 0; layer < checkpoint.layers(); layer++) {
            boolean firstOnly = forScores && layer == checkpoint.layers() - 1;
            rows = layer(layer, rows, firstOnly ? graph.node("Gather", rows, graph.index(0)) : rows, bias);
        }
        return graph.load(checkpoint.weights().file().toString(), rows);
    }

    private String layer(int layer, String all, String wanted, String bias) {
        Function<Part, String> name = part -> checkpoint.architecture().name(layer, part);
        String batch = graph.index(0);
        String attended = graph.node(
                Graph.FUSED + "MultiHeadAttention",
                Map.of("num_heads", checkpoint.heads()),
                graph.node("Unsqueeze", dense(wanted, name.apply(Part.QUERY)), batch),
                graph.node("Unsqueeze", dense(all, name.apply(Part.KEY)), batch),
                graph.node("Unsqueeze", dense(all, name.apply(Part.VALUE)), batch),
                "",
                "",
                bias);
        String mixed = dense(graph.node("Squeeze", attended, batch), name.apply(Part.ATTENDED));
        String middle = normalized(graph.node("Add", wanted, mixed), name.apply(Part.ATTENDED_NORM));
        String wide = graph.node(Graph.FUSED + "Gelu", dense(middle, name.apply(Part.WIDENED)));
        String narrow = dense(wide, name.apply(Part.NARROWED));
        return normalized(graph.node("Add", middle, narrow), name.apply(Part.NARROWED_NORM));
    }

    private String normalized(String rows, String name) {
        float epsilon = (float) checkpoint.config().real("layer_norm_eps", 1e-12);
        return graph.node(
                "LayerNormalization",
                Map.of("epsilon", epsilon),
                rows,
                vector(name + ".weight"),
                vector(name + ".bias"));
    }

    private String dense(String rows, String name) {
        Tensor weight = checkpoint.tensor(name + ".weight");
        String bias = vector(name + ".bias");
        if (forScores) {
            return denseInBytes(rows, weight, bias);
        }
        String matrix = graph.floats(weight.floats(), weight.rows(), weight.columns());
        return graph.node("Gemm", Map.of("transB", 1), rows, matrix, bias);
    }

    /** Each output has a scale of its own. */
    private String denseInBytes(String rows, Tensor weight, String bias) {
        int outputs = weight.rows();
        byte[] transposed = new byte[outputs * weight.columns()];
        float[] scales = new float[outputs];
        for (int output = 0; output < outputs; output++) {
            float[] values = weight.row(output);
            float largest = Float.MIN_NORMAL;
            for (float value : values) {
                largest = Math.max(largest, Math.abs(value));
            }
            scales[output] = largest / LARGEST_BYTE;
            for (int input = 0; input < values.length; input++) {
                transposed[input * outputs + output] = (byte) Math.round(values[input] / scales[output]);
            }
        }
        return graph.node(
                Graph.FUSED + "DynamicQuantizeMatMul",
                rows,
                graph.bytes(ByteBuffer.wrap(transposed), weight.columns(), outputs),
                graph.floats(FloatBuffer.wrap(scales), outputs),
                "",
                bias);
    }

    private String vector(String name) {
        Tensor values = checkpoint.tensor(name);
        return graph.floats(values.floats(), values.columns());
    }
}
