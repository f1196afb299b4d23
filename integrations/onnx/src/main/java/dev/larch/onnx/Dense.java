package dev.larch.onnx;

import dev.larch.onnx.Safetensors.Tensor;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A linear layer that runs once for a text, where a call of ONNX Runtime would gain nothing. */
record Dense(Tensor weight, @Nullable Tensor bias, boolean tanh) implements UnaryOperator<float[]> {
    @Override
    public float[] apply(float[] input) {
        float[] output = bias == null ? new float[weight.rows()] : bias.row(0);
        for (int i = 0; i < output.length; i++) {
            float[] row = weight.row(i);
            float sum = output[i];
            for (int j = 0; j < row.length; j++) {
                sum += row[j] * input[j];
            }
            output[i] = tanh ? (float) StrictMath.tanh(sum) : sum;
        }
        return output;
    }
}
