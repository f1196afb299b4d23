package dev.larch.internal.postgres;

import java.nio.ByteBuffer;

/** Strings as their chars. PostgreSQL's text refuses NUL, and a charset would merge all unpaired surrogates into one. */
final class Utf16 {
    private Utf16() {}

    static byte[] encode(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * text.length());
        bytes.asCharBuffer().put(text);
        return bytes.array();
    }

    static String decode(byte[] bytes) {
        return ByteBuffer.wrap(bytes).asCharBuffer().toString();
    }
}
