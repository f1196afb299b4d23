package dev.larch.cli.store;

import dev.larch.Larch;
import dev.larch.MemorySpace;

/** A store that a command has opened, with the space that its options name. */
public final class OpenStore implements AutoCloseable {
    private final Larch larch;
    private final String space;

    OpenStore(Larch larch, String space) {
        this.larch = larch;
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
        larch.close();
    }
}
