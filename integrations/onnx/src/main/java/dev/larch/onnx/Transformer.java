package dev.larch.onnx;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** What an embedder and a cross-encoder both are: a configuration, a tokenizer, and weights in one of two forms. */
final class Transformer {
    private static final int BERT_WINDOW = 512;

    final Settings config;
    final Path tokenizerFile;
    final Lazy<Tokenizer> tokenizer;

    private final ModelFiles files;
    private final boolean forScores;
    private final Lazy<Path> weights = new Lazy<>(this::findWeights);

    /** Reads the small files only, so that a model that will not do is refused before its weights are downloaded. */
    Transformer(ModelFiles files, boolean forScores) {
        this.files = files;
        this.forScores = forScores;
        config = ModelFiles.parse(files.require("config.json"));
        Path file = files.require("tokenizer.json");
        tokenizerFile = file;
        tokenizer = new Lazy<>(() -> Tokenizer.of(ModelFiles.parse(file)));
    }

    boolean classifies() {
        return config.list("architectures", String.class).stream()
                .anyMatch(name -> name.endsWith("ForSequenceClassification"));
    }

    int width() {
        return config.number(config.has("dim") ? "dim" : "hidden_size");
    }

    /** The window that the configuration and sentence-transformers state. */
    int statedWindow() {
        int positions = config.number("max_position_embeddings", BERT_WINDOW);
        return Math.min(positions, files.settings("sentence_bert_config.json").number("max_seq_length", positions));
    }

    /** The most tokens in one run, with the markers. */
    int window() {
        int reserved =
                Architecture.of(config).map(kind -> kind.firstPosition(config)).orElse(0);
        int positions = config.number("max_position_embeddings", BERT_WINDOW) - reserved;
        int ofTokenizer = files.settings("tokenizer_config.json").number("model_max_length", positions);
        return Math.min(positions, files.settings("sentence_bert_config.json").number("max_seq_length", ofTokenizer));
    }

    boolean isGraph() {
        return weights.get().toString().endsWith(".onnx");
    }

    Path weights() {
        return weights.get();
    }

    /** The file beside a graph that holds its weights, under the names that PyTorch and Optimum give it. */
    Optional<Path> externalData() {
        String graph = files.find("model.onnx").isPresent() ? "model.onnx" : "onnx/model.onnx";
        return files.find(graph + "_data").or(() -> files.find(graph + ".data"));
    }

    /** Gets the weights, checks what is cheap to check, and returns the means to load them. */
    Supplier<Network> network() {
        Path file = weights.get();
        if (isGraph()) {
            var unused = externalData();
            return () -> ExportedNetwork.of(file);
        }
        Checkpoint checkpoint = new Checkpoint(architecture().orElseThrow(), config, new Safetensors(file));
        return () -> new CheckpointNetwork(checkpoint, forScores);
    }

    private Optional<Architecture> architecture() {
        return Architecture.of(config)
                .filter(kind -> !forScores || kind == Architecture.BERT || kind == Architecture.ROBERTA);
    }

    private Path findWeights() {
        Supplier<Optional<Path>> graph = () -> files.find("model.onnx").or(() -> files.find("onnx/model.onnx"));
        Supplier<Optional<Path>> checkpoint = () -> architecture().flatMap(kind -> files.find("model.safetensors"));
        return (files.prefersCheckpoint()
                        ? checkpoint.get().or(graph)
                        : graph.get().or(checkpoint))
                .orElseThrow(() -> new IllegalArgumentException(files + " has no model.onnx or onnx/model.onnx"
                        + (architecture().isPresent()
                                ? ", and no model.safetensors."
                                : ", which this \"" + config.text("model_type", "") + "\" model needs. Only plain "
                                        + (forScores ? "BERT and XLM-RoBERTa" : Architecture.SUPPORTED)
                                        + " run from model.safetensors.")));
    }
}
