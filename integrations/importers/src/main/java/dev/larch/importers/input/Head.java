package dev.larch.importers.input;

import java.io.IOException;
import java.io.Reader;

/** Text whose start was looked at, and is still to be read. Unlike a PushbackReader, it waits for nothing more. */
final class Head extends Reader {
    static final int LENGTH = 1 << 16;

    private final Reader rest;
    private final String start;
    private int position;

    /** Of a live stream, the start is what came with its first line. */
    Head(Reader text, boolean live) throws IOException {
        char[] head = new char[LENGTH];
        int length = 0;
        for (int count; length < LENGTH && (count = text.read(head, length, LENGTH - length)) > 0; ) {
            length += count;
            if (live && new String(head, 0, length).stripLeading().contains("\n")) {
                break;
            }
        }
        this.rest = text;
        this.start = new String(head, 0, length);
    }

    String start() {
        return start;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (position == start.length()) {
            return rest.read(buffer, offset, length);
        }
        int count = Math.min(length, start.length() - position);
        start.getChars(position, position + count, buffer, offset);
        position += count;
        return count;
    }

    @Override
    public void close() {}
}
