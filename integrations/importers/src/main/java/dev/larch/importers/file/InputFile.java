package dev.larch.importers.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;

/**
 * One file's bytes, unpacked.
 *
 * @param name what messages call it
 * @param path its path inside the folder or archive that was given, or its file name, without {@code .gz}
 * @param live whether more bytes may come only after the earlier ones were answered
 */
public record InputFile(String name, String path, InputStream bytes, boolean live) {
    public String extension() {
        return extension(path);
    }

    static String extension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    /** Up to this many bytes; of a live stream, those that have come. */
    byte[] next(int most) throws IOException {
        byte[] next = new byte[most];
        return Arrays.copyOf(next, live ? Math.max(0, bytes.read(next)) : bytes.readNBytes(next, 0, most));
    }

    /** The path without its extension. */
    public String stem() {
        return extension().isEmpty() ? path : path.substring(0, path.lastIndexOf('.'));
    }
}
