package dev.larch.importers.input;

/** A fault in a file, whose message starts with where it is. */
final class Malformed extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Malformed(String file, String cause) {
        super(file + ": " + cause);
    }

    Malformed(String file, long line, String cause) {
        this(file + ", line " + line, cause);
    }
}
