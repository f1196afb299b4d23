package dev.larch.onnx;

import ai.onnxruntime.OnnxTensor;
import dev.larch.onnx.Safetensors.Tensor;
import java.nio.FloatBuffer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A model that comes as a checkpoint, with no graph. The table of words, which is most of a multilingual model, stays
 * in its file: only the rows of the tokens that occur are read.
 */
final class CheckpointNetwork implements Network {
    private static final String TYPES = "embeddings.token_type_embeddings.weight";
    private static final String DISTANCES = "encoder.relative_attention_bias.weight";

    private final Tensor words;
    private final Tensor positions;
    private final @Nullable Tensor types;
    private final @Nullable Tensor distances;
    private final @Nullable UnaryOperator<float[]> classifier;
    private final int firstPosition;
    private final Session session;

    /** For scores, a run gives a cross-encoder's logits. */
    CheckpointNetwork(Checkpoint checkpoint, boolean forScores) {
        words = checkpoint.tensor("embeddings.word_embeddings.weight");
        positions = checkpoint.tensor("embeddings.position_embeddings.weight");
        types = checkpoint.has(TYPES) ? checkpoint.tensor(TYPES) : null;
        distances = checkpoint.architecture() == Architecture.MPNET ? checkpoint.tensor(DISTANCES) : null;
        classifier = forScores ? checkpoint.classifier() : null;
        firstPosition = checkpoint.architecture().firstPosition(checkpoint.config());
        session = new Layers(checkpoint, forScores).load();
    }

    @Override
    public float[][] run(Frame.Input input) {
        int count = input.ids().length;
        float[][] rows = session.run((runtime, name) -> distances != null && name.equals(Layers.POSITION_BIAS)
                ? OnnxTensor.createTensor(
                        runtime, positionBias(distances, count), new long[] {1, distances.columns(), count, count})
                : OnnxTensor.createTensor(runtime, embeddings(input), new long[] {count, words.columns()}));
        return classifier == null ? rows : new float[][] {classifier.apply(rows[0])};
    }

    private FloatBuffer embeddings(Frame.Input input) {
        FloatBuffer sums = FloatBuffer.allocate(input.ids().length * words.columns());
        for (int i = 0; i < input.ids().length; i++) {
            if (input.ids()[i] >= words.rows()) {
                throw new IllegalArgumentException("The tokenizer gives the id " + input.ids()[i]
                        + ", but the model knows " + words.rows() + " tokens. Use the files of one model.");
            }
            float[] sum = words.row((int) input.ids()[i]);
            if (types != null) {
                add(sum, types.row((int) Math.min(input.types()[i], types.rows() - 1)));
            }
            add(sum, positions.row(firstPosition + i));
            sums.put(sum);
        }
        return sums.flip();
    }

    private static void add(float[] sum, float[] row) {
        for (int d = 0; d < sum.length; d++) {
            sum[d] += row[d];
        }
    }

    /** MPNet adds to each head's attention a value for how far apart two tokens are. */
    private static FloatBuffer positionBias(Tensor distances, int count) {
        FloatBuffer bias = FloatBuffer.allocate(distances.columns() * count * count);
        float[] byOffset = new float[2 * count - 1];
        for (int head = 0; head < distances.columns(); head++) {
            for (int offset = 1 - count; offset < count; offset++) {
                byOffset[offset + count - 1] = distances.get(bucket(offset), head);
            }
            for (int token = 0; token < count; token++) {
                bias.put(byOffset, count - 1 - token, count);
            }
        }
        return bias.flip();
    }

    /** Each side has 16 buckets: one for each distance below 8, and then two for each doubling. */
    private static int bucket(int offset) {
        int distance = Math.abs(offset);
        int doublingsOfSquare = 31 - Integer.numberOfLeadingZeros(distance * distance / 64);
        return (offset > 0 ? 16 : 0) + (distance < 8 ? distance : Math.min(15, 8 + doublingsOfSquare));
    }

    @Override
    public void close() {
        session.close();
    }
}
