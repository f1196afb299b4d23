package dev.larch.importers.file;

import dev.larch.importers.json.DisplayText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** A file's text, whose start can be looked at first. It stops a record that never ends, as after an open quote. */
public final class FileText extends ProxyReader {
    /** The most characters in one record of any format. */
    private static final int MAX_RECORD = 48_000_000;

    private static final int START = 1 << 16;

    private final InputFile file;
    private final BufferedReader lines = new BufferedReader(this);
    private @Nullable String start;
    private long count;
    private long line;
    private long recordLine = 1;

    public FileText(InputFile file, @Nullable Charset encoding, Consumer<String> notes) {
        super(new BufferedReader(new Decoder(file, encoding, notes)));
        this.file = file;
    }

    /** A stream in any encoding that an import reads. Of a live one, each line is read as soon as it has come. */
    public static FileText of(String name, InputStream in, boolean live) {
        return new FileText(new InputFile(name, name, in, live), null, note -> {});
    }

    /** The first characters, which are still to be read. Of a live stream, those that came with its first line. */
    public String start() {
        if (start == null) {
            start = Uncheck.get(this::readStart);
        }
        return start;
    }

    private String readStart() throws IOException {
        char[] chars = new char[START];
        int length = 0;
        in.mark(START + 1);
        for (int read; length < START && (read = in.read(chars, length, START - length)) > 0; ) {
            length += read;
            if (file.live() && new String(chars, 0, length).stripLeading().contains("\n")) {
                break;
            }
        }
        in.reset();
        return new String(chars, 0, length);
    }

    public boolean isBlank() throws IOException {
        start = start == null ? readStart() : start;
        return start.isBlank() && start.length() < START;
    }

    /** The next line, or null at the end. */
    public @Nullable String nextLine() {
        startRecord(++line);
        return Uncheck.get(lines::readLine);
    }

    /** The number of the line that was read last. */
    public long line() {
        return line;
    }

    /** The whole text, as one record. */
    public String whole() throws IOException {
        return IOUtils.toString(this).stripTrailing();
    }

    public void startRecord(long line) {
        count = 0;
        recordLine = line;
    }

    /** The characters that were read since the record started, with a parser's read-ahead. */
    public long recordLength() {
        return count;
    }

    @Override
    protected void afterRead(int read) {
        count += Math.max(read, 0);
        checkLength(recordLine, count);
    }

    public void checkLength(long line, long length) {
        if (length > MAX_RECORD) {
            throw new MalformedInput(
                    file.name(),
                    line,
                    "The record has more than " + DisplayText.number(MAX_RECORD) + " characters, which is the limit.");
        }
    }
}
