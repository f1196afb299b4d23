package dev.larch.onnx;

import dev.larch.onnx.Safetensors.Tensor;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An encoder as the transformers library saves it: {@code config.json} and {@code model.safetensors}. */
record Checkpoint(Architecture architecture, Settings config, Safetensors weights) {
    int layers() {
        return config.number(config.has("n_layers") ? "n_layers" : "num_hidden_layers");
    }

    int heads() {
        return config.number(config.has("n_heads") ? "n_heads" : "num_attention_heads");
    }

    boolean has(String name) {
        return stored(name).isPresent();
    }

    Tensor tensor(String name) {
        return weights.get(stored(name).orElse(name));
    }

    /** The first BERT checkpoints have TensorFlow's names for a norm's weights. */
    private Optional<String> stored(String name) {
        String old = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta");
        return Stream.of(name, architecture.prefix + name, old, architecture.prefix + old)
                .filter(weights::has)
                .findFirst();
    }

    /** The layers that turn the first token's row into a cross-encoder's logits. */
    UnaryOperator<float[]> classifier() {
        boolean pooled = architecture == Architecture.BERT;
        Dense hidden = dense(pooled ? "pooler.dense" : "classifier.dense", true);
        Dense last = dense(pooled ? "classifier" : "classifier.out_proj", false);
        return row -> last.apply(hidden.apply(row));
    }

    private Dense dense(String name, boolean tanh) {
        return new Dense(tensor(name + ".weight"), tensor(name + ".bias"), tanh);
    }
}
