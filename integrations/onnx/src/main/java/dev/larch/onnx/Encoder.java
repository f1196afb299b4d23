package dev.larch.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A loaded model: token ids in, one pooled vector out. Runs may overlap, and each stays on its caller's thread. */
final class Encoder implements AutoCloseable {
    private static final String IDS = "input_ids";
    private static final String MASK = "attention_mask";
    private static final List<String> INPUTS = List.of(IDS, MASK, "token_type_ids");

    private final Model model;
    private final OrtEnvironment environment;
    private final OrtSession session;

    Encoder(Model model) {
        this.model = model;
        environment = OrtEnvironment.getEnvironment();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            environment.setTelemetry(false);
            options.setIntraOpNumThreads(1);
            options.setInterOpNumThreads(1);
            session = environment.createSession(model.graph().get(), options);
        } catch (OrtException e) {
            throw new IllegalArgumentException(
                    "ONNX Runtime cannot load the model " + model.id() + "; is model.onnx whole? " + e.getMessage(), e);
        }
        Set<String> inputs = session.getInputNames();
        if (!inputs.contains(IDS) || !INPUTS.containsAll(inputs)) {
            close();
            throw new IllegalArgumentException("The model takes " + inputs + "; a BERT-style one takes " + INPUTS);
        }
    }

    float[] run(long[] ids) {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            long[] shape = {1, ids.length};
            for (String name : session.getInputNames()) {
                inputs.put(name, OnnxTensor.createTensor(environment, LongBuffer.wrap(input(name, ids)), shape));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                return pool((OnnxTensor) result.get(0));
            }
        } catch (OrtException e) {
            throw new IllegalStateException("The model " + model.id() + " failed: " + e.getMessage(), e);
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private static long[] input(String name, long[] ids) {
        if (name.equals(IDS)) {
            return ids;
        }
        long[] constant = new long[ids.length];
        Arrays.fill(constant, name.equals(MASK) ? 1 : 0);
        return constant;
    }

    /** The output has a row for each token, or a single row if the graph pools by itself. */
    private float[] pool(OnnxTensor output) {
        long[] shape = output.getInfo().getShape();
        int dimensions = model.dimensions();
        if (shape[shape.length - 1] != dimensions) {
            throw new IllegalArgumentException("The model gives vectors of " + shape[shape.length - 1]
                    + " dimensions, but its config.json says " + dimensions + ". Use the files of one model.");
        }
        FloatBuffer values = output.getFloatBuffer();
        int rows = model.firstTokenOnly() ? 1 : values.remaining() / dimensions;
        float[] mean = new float[dimensions];
        for (int row = 0; row < rows; row++) {
            for (int d = 0; d < dimensions; d++) {
                mean[d] += values.get() / rows;
            }
        }
        return mean;
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException("Cannot free the model " + model.id(), e);
        }
    }
}
