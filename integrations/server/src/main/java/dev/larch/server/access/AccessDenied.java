package dev.larch.server.access;

/** A call that its token does not cover. The message is the same whether or not the space exists. */
public final class AccessDenied extends RuntimeException {
    private static final long serialVersionUID = 1L;

    AccessDenied(String what) {
        super("This token may not " + what + ".");
    }
}
