package dev.larch.cli.store;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.MemorySpace;

/** A store that a command has opened, with the space that its options name. */
public final class OpenStore implements AutoCloseable {
    private final Larch larch;
    private final Embedder embedder;
    private final String space;

    OpenStore(Larch larch, Embedder embedder, String space) {
        this.larch = larch;
        this.embedder = embedder;
        this.space = space;
    }

    public Larch larch() {
        return larch;
    }

    public MemorySpace space() {
        return larch.space(space);
    }

    public Embedder embedder() {
        return embedder;
    }

    @Override
    public void close() {
        try (embedder) {
            larch.close();
        }
    }
}
