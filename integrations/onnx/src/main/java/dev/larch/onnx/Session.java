package dev.larch.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A graph in ONNX Runtime, on one thread for each run. */
final class Session implements AutoCloseable {
    /** A call of ONNX Runtime. */
    interface Call<A, R> {
        R apply(OrtEnvironment environment, A argument) throws OrtException;
    }

    private final String name;
    private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
    private final OrtSession session;

    /** The name is that of the model's file, for messages. */
    Session(String name, Call<OrtSession.SessionOptions, OrtSession> loader) {
        this.name = name;
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            environment.setTelemetry(false);
            options.setIntraOpNumThreads(1);
            options.setInterOpNumThreads(1);
            session = loader.apply(environment, options);
        } catch (OrtException e) {
            throw new IllegalArgumentException(
                    "ONNX Runtime cannot load the model; is " + name + " whole? " + e.getMessage(), e);
        }
    }

    Set<String> inputs() {
        return session.getInputNames();
    }

    /** Runs the graph on a tensor made for each input's name, and returns the rows of its first output. */
    float[][] run(Call<String, OnnxTensor> tensors) {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (String input : inputs()) {
                inputs.put(input, tensors.apply(environment, input));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                OnnxTensor output = (OnnxTensor) result.get(0);
                long[] shape = output.getInfo().getShape();
                FloatBuffer values = output.getFloatBuffer();
                int width = (int) shape[shape.length - 1];
                float[][] rows = new float[values.remaining() / width][width];
                Arrays.stream(rows).forEach(values::get);
                return rows;
            }
        } catch (OrtException e) {
            throw new IllegalStateException("The model in " + name + " failed: " + e.getMessage(), e);
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException("Cannot free the model in " + name, e);
        }
    }
}
