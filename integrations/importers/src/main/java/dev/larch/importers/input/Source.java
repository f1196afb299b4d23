package dev.larch.importers.input;

import java.io.InputStream;
import java.util.Locale;

/**
 * One file's bytes, unpacked.
 *
 * @param name what messages call it
 * @param path its path inside the folder or archive that was given, or its file name, without {@code .gz}
 * @param live whether more bytes may come only after the earlier ones were answered
 */
record Source(String name, String path, InputStream bytes, boolean live) {
    String extension() {
        return extension(path);
    }

    static String extension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    /** The path without its extension. */
    String stem() {
        return extension().isEmpty() ? path : path.substring(0, path.lastIndexOf('.'));
    }
}
