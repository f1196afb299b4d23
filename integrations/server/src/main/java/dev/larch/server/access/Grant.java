package dev.larch.server.access;

import java.util.List;

/**
 * What one token may do.
 *
 * @param name what the token is called in the log, and when it is revoked
 * @param metrics whether it may read the store's totals, which tell how busy other spaces are
 */
public record Grant(
        String name, List<String> read, List<String> write, boolean readAll, boolean writeAll, boolean metrics) {
    /** The operator's own, from {@code LARCH_TOKEN} or the printed link. No token in a file can have its name. */
    public static final Grant EVERYTHING = new Grant("(operator)", List.of(), List.of(), true, true, true);

    public Grant {
        read = read.stream().distinct().toList();
        write = write.stream().distinct().toList();
    }

    public boolean allows(Access access, String space) {
        return writeAll || write.contains(space) || (access == Access.READ && (readAll || read.contains(space)));
    }

    /** The space of a call that names none: the one that this token is for, if it is for one, or else the server's. */
    public String defaultSpace(String servers) {
        List<String> own = write.isEmpty() && !readAll ? read : write;
        return own.size() == 1 && !writeAll ? own.get(0) : servers;
    }
}
