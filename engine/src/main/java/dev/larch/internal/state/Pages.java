package dev.larch.internal.state;

import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import it.unimi.dsi.fastutil.io.FastBufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.function.ObjIntConsumer;

/** Streams a large structure through pages, so that it is never on the heap twice. */
final class Pages {
    private static final int SIZE = 64 << 10;

    interface Author {
        void writeTo(DataOutputStream out) throws IOException;
    }

    private Pages() {}

    /** Hands each page and its number to a sink, and returns how many there were. */
    static int write(Author author, ObjIntConsumer<byte[]> sink) {
        int[] pages = {0};
        OutputStream cutter = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                for (int at = offset; at < offset + length; at += SIZE) {
                    sink.accept(Arrays.copyOfRange(bytes, at, Math.min(at + SIZE, offset + length)), pages[0]++);
                }
            }
        };
        try (DataOutputStream out = new DataOutputStream(new FastBufferedOutputStream(cutter, SIZE))) {
            author.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return pages[0];
    }

    /** Reads the pages from a number up to the first gap. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    static DataInputStream read(StoredValues values, int first) {
        Enumeration<InputStream> pages = new Enumeration<>() {
            private int number = first;
            private byte[] page = {};

            @Override
            public boolean hasMoreElements() {
                byte[] next = values.find(number);
                page = next == null ? page : next;
                return next != null;
            }

            @Override
            public InputStream nextElement() {
                number++;
                return new ByteArrayInputStream(page);
            }
        };
        return new DataInputStream(new FastBufferedInputStream(new SequenceInputStream(pages), SIZE));
    }

    static void writeBlock(DataOutputStream out, byte[] block) throws IOException {
        out.writeInt(block.length);
        out.write(block);
    }

    static byte[] readBlock(DataInputStream in) throws IOException {
        byte[] block = new byte[in.readInt()];
        in.readFully(block);
        return block;
    }
}
