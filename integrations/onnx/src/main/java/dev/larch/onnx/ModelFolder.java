package dev.larch.onnx;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A model in a folder of the user's. */
record ModelFolder(Path folder) implements ModelFiles {
    ModelFolder {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(folder + " is not a folder. Give one that holds config.json,"
                    + " tokenizer.json, and model.safetensors or model.onnx.");
        }
    }

    @Override
    public Optional<Path> find(String name) {
        return Optional.of(folder.resolve(name)).filter(Files::isRegularFile);
    }

    @Override
    public String origin() {
        return folder.toAbsolutePath().normalize().toString();
    }

    /** Release 1.0 read the graph, and a store's vectors must not change. */
    @Override
    public boolean prefersCheckpoint() {
        return false;
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
