package dev.larch.cli.store;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.onnx.OnnxReranker;
import org.jspecify.annotations.Nullable;

/** A store that a command has opened, with the space that its options name. */
public final class OpenStore implements AutoCloseable {
    private final Larch larch;
    private final Embedder embedder;
    private final @Nullable OnnxReranker reranker;
    private final String space;

    OpenStore(Larch larch, Embedder embedder, @Nullable OnnxReranker reranker, String space) {
        this.larch = larch;
        this.embedder = embedder;
        this.reranker = reranker;
        this.space = space;
    }

    public Larch larch() {
        return larch;
    }

    public MemorySpace space() {
        return larch.space(space);
    }

    @Override
    public void close() {
        try (embedder;
                reranker) {
            larch.close();
        }
    }
}
