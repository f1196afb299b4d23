package dev.larch.importers.file;

/** A fault in a file, whose message starts with where it is. */
public final class MalformedInput extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public MalformedInput(String file, String cause) {
        super(file + ": " + cause);
    }

    public MalformedInput(String file, long line, String cause) {
        this(file + ", line " + line, cause);
    }
}
