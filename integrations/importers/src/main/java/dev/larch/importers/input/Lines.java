package dev.larch.importers.input;

import dev.larch.importers.json.DisplayText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads numbered lines of bounded length from text whose line ends are line feeds. */
public final class Lines {
    /** The most characters in one record of any format. */
    static final int MAX_RECORD = 48_000_000;

    private final String name;
    private final Reader reader;
    private final char[] buffer = new char[1 << 14];
    private int position;
    private int limit;
    private long number;

    Lines(String name, Reader reader) {
        this.name = name;
        this.reader = reader;
    }

    /** The lines of a stream in any encoding that an import reads, each as soon as it has come. */
    public static Lines of(String name, InputStream in) throws IOException {
        return new Lines(name, new Decoder(new Source(name, name, in, true), null, note -> {}));
    }

    /** The number of the line that was read last. */
    public long number() {
        return number;
    }

    /** The next line, or null at the end. */
    public @Nullable String next() throws IOException {
        StringBuilder line = new StringBuilder();
        while (true) {
            int start = position;
            while (position < limit && buffer[position] != '\n') {
                position++;
            }
            line.append(buffer, start, position - start);
            if (line.length() > MAX_RECORD) {
                throw tooLong(name, number + 1);
            }
            if (position < limit) {
                position++;
                break;
            }
            position = 0;
            limit = Math.max(0, reader.read(buffer));
            if (limit == 0) {
                if (line.isEmpty()) {
                    return null;
                }
                break;
            }
        }
        number++;
        return line.toString();
    }

    /** All the lines that are left, as one text. */
    public String rest() throws IOException {
        StringBuilder text = new StringBuilder();
        for (String line; (line = next()) != null; ) {
            if (text.append(line).append('\n').length() > MAX_RECORD) {
                throw tooLong(name, 1);
            }
        }
        return text.toString().stripTrailing();
    }

    static Malformed tooLong(String name, long line) {
        return new Malformed(
                name,
                line,
                "The record has more than " + DisplayText.number(MAX_RECORD) + " characters, which is the limit.");
    }
}
