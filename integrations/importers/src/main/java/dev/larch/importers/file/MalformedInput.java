package dev.larch.importers.file;

import java.util.List;

/** A fault in a file, whose message starts with where it is. */
public final class MalformedInput extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final List<Remedy> remedies;

    public MalformedInput(String file, String cause) {
        this(file, cause, List.of());
    }

    public MalformedInput(String file, long line, String cause) {
        this(file, line, cause, List.of());
    }

    public MalformedInput(String file, long line, String cause, List<Remedy> remedies) {
        this(file + ", line " + line, cause, remedies);
    }

    public MalformedInput(String file, String cause, List<Remedy> remedies) {
        super(file + ": " + cause);
        this.remedies = List.copyOf(remedies);
    }

    /** What is worth trying, the likeliest first. */
    public List<Remedy> remedies() {
        return remedies;
    }
}
