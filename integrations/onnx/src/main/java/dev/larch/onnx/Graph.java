package dev.larch.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxTensorLike;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * An ONNX graph that is put together in memory. Each method adds a value and returns its name. Weights are handed to
 * ONNX Runtime beside the graph, and so never lie on the heap. The field numbers are those of {@code onnx.proto}.
 */
final class Graph {
    /** Before the name of an operator that ONNX Runtime has beyond the standard's. */
    static final String FUSED = "com.microsoft.";

    private static final int FLOAT = 1;
    private static final int INT8 = 3;
    private static final int INT64 = 7;

    private final Protobuf graph = new Protobuf().text(2, "encoder");
    private final Map<String, Session.Call<String, OnnxTensor>> weights = new HashMap<>();
    private int values;

    String input(String name) {
        graph.message(11, floatTensor(name));
        return name;
    }

    /** An attribute is a {@code Float} or an {@code Integer}, and an input that is left out is the empty string. */
    String node(String operator, Map<String, Number> attributes, String... inputs) {
        String output = "v" + values++;
        Protobuf node = new Protobuf().text(2, output).text(4, operator.replace(FUSED, ""));
        node.text(7, operator.startsWith(FUSED) ? "com.microsoft" : "");
        Arrays.stream(inputs).forEach(input -> node.text(1, input));
        attributes.forEach((name, value) -> node.message(
                5,
                value instanceof Float real
                        ? new Protobuf().text(1, name).real(2, real).number(20, 1)
                        : new Protobuf()
                                .text(1, name)
                                .number(3, value.longValue())
                                .number(20, 2)));
        graph.message(1, node);
        return output;
    }

    String node(String operator, String... inputs) {
        return node(operator, Map.of(), inputs);
    }

    /** A vector of one integer, as axes and indices are given. */
    String index(long value) {
        String name = "v" + values++;
        graph.message(5, tensor(name, INT64, 1).number(7, value));
        return name;
    }

    String floats(FloatBuffer numbers, long... shape) {
        return weight(FLOAT, shape, (runtime, name) -> OnnxTensor.createTensor(runtime, numbers, shape));
    }

    String bytes(ByteBuffer numbers, long... shape) {
        return weight(INT8, shape, (runtime, name) -> OnnxTensor.createTensor(runtime, numbers, shape));
    }

    private String weight(int type, long[] shape, Session.Call<String, OnnxTensor> tensor) {
        String name = "v" + values++;
        Protobuf place = new Protobuf().text(1, "location").text(2, "memory");
        graph.message(5, tensor(name, type, shape).message(13, place).number(14, 1));
        weights.put(name, tensor);
        return name;
    }

    /** Loads the graph with this value as its output. The name is for messages. */
    Session load(String name, String output) {
        byte[] model = new Protobuf()
                .number(1, 8)
                .message(8, new Protobuf().text(1, "").number(2, 17))
                .message(8, new Protobuf().text(1, "com.microsoft").number(2, 1))
                .message(7, graph.message(12, floatTensor(output)))
                .toBytes();
        return new Session(name, (runtime, options) -> {
            Map<String, OnnxTensorLike> tensors = new HashMap<>();
            try {
                for (Map.Entry<String, Session.Call<String, OnnxTensor>> weight : weights.entrySet()) {
                    tensors.put(weight.getKey(), weight.getValue().apply(runtime, weight.getKey()));
                }
                options.addExternalInitializers(tensors);
                return runtime.createSession(model, options);
            } finally {
                // The session has copied them.
                tensors.values().forEach(OnnxTensorLike::close);
            }
        });
    }

    private static Protobuf tensor(String name, int type, long... shape) {
        Protobuf tensor = new Protobuf().text(8, name).number(2, type);
        Arrays.stream(shape).forEach(size -> tensor.number(1, size));
        return tensor;
    }

    private static Protobuf floatTensor(String name) {
        return new Protobuf().text(1, name).message(2, new Protobuf().message(1, new Protobuf().number(1, FLOAT)));
    }
}
