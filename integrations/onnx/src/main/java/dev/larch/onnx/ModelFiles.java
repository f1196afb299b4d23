package dev.larch.onnx;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where a model's files come from. Its string names the model in messages. */
interface ModelFiles {
    /** A file by its path in the model, if the model has it. This may download it. */
    Optional<Path> find(String name);

    /** The name by which {@link ModelHub} finds the very same files again. */
    String origin();

    /** Whether a checkpoint goes before an ONNX graph, where a model has both. */
    boolean prefersCheckpoint();

    default Path require(String name) {
        return find(name)
                .orElseThrow(() -> new IllegalArgumentException(this + " has no " + name
                        + ". A model has config.json, tokenizer.json, and model.safetensors or model.onnx."));
    }

    /** A JSON file, or no settings if there is none. */
    default Settings settings(String name) {
        return find(name).map(ModelFiles::parse).orElseGet(() -> Settings.none(name));
    }

    static Settings parse(Path file) {
        try {
            return Settings.parse(file.toString(), Files.readAllBytes(file));
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static UncheckedIOException unreadable(Path file, IOException cause) {
        return new UncheckedIOException("Cannot read " + file + ": " + cause.getMessage(), cause);
    }
}
