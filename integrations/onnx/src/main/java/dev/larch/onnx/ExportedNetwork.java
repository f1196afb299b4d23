package dev.larch.onnx;

import ai.onnxruntime.OnnxTensor;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** A model that comes as an ONNX graph. */
final class ExportedNetwork implements Network {
    private static final String IDS = "input_ids";
    private static final String MASK = "attention_mask";
    private static final List<String> INPUTS = List.of(IDS, MASK, "token_type_ids");

    private final Session session;

    private ExportedNetwork(Session session) {
        this.session = session;
        Set<String> inputs = session.inputs();
        if (!inputs.contains(IDS) || !INPUTS.containsAll(inputs)) {
            close();
            throw new IllegalArgumentException("The model takes " + inputs + "; a BERT-style one takes " + INPUTS);
        }
    }

    /** By its path, from which ONNX Runtime finds the files of external data. */
    static Network of(Path graph) {
        return new ExportedNetwork(new Session(
                graph.getFileName().toString(),
                (runtime, options) -> runtime.createSession(graph.toString(), options)));
    }

    static Network of(String name, byte[] graph) {
        return new ExportedNetwork(new Session(name, (runtime, options) -> runtime.createSession(graph, options)));
    }

    @Override
    public float[][] run(Frame.Input input) {
        long[] shape = {1, input.ids().length};
        long[] mask = new long[input.ids().length];
        Arrays.fill(mask, 1);
        return session.run((runtime, name) -> OnnxTensor.createTensor(
                runtime,
                LongBuffer.wrap(name.equals(IDS) ? input.ids() : name.equals(MASK) ? mask : input.types()),
                shape));
    }

    @Override
    public void close() {
        session.close();
    }
}
