package dev.larch.cli.remote;

/** A request named a memory or a node that the space does not have. */
public final class NotFound extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    NotFound(String message) {
        super(message);
    }
}
