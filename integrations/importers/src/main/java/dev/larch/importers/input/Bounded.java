package dev.larch.importers.input;

import java.io.IOException;
import java.io.Reader;

/** Stops a parser that would gather one endless record, as after a quote that is never closed. */
final class Bounded extends Reader {
    private final String name;
    private final Reader reader;
    private long count;
    private long line = 1;

    Bounded(String name, Reader reader) {
        this.name = name;
        this.reader = reader;
    }

    void startRecord(long line) {
        this.count = 0;
        this.line = line;
    }

    /** The characters that were read since the record started, with the parser's read-ahead. */
    long count() {
        return count;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int read = reader.read(buffer, offset, length);
        count += Math.max(read, 0);
        if (count > Lines.MAX_RECORD) {
            throw Lines.tooLong(name, line);
        }
        return read;
    }

    @Override
    public void close() {}
}
