package dev.larch.internal.text;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/**
 * Each slot's words as numbers, packed into pages of neighbouring slots.
 *
 * <pre>
 * page = (slot less the page's first, the bytes of its words, word*)*      all unsigned LEB128
 * </pre>
 */
final class WordPages {
    /** A larger page is named in fewer postings for each slot, and takes longer to look through. */
    private static final int FULL = 2_048;

    private final ObjectArrayList<byte[]> pages = new ObjectArrayList<>();
    private final IntArrayList firstSlots = new IntArrayList();

    /** Goes through one page's slots. */
    final class Cursor {
        private final byte[] bytes;
        private final int firstSlot;
        private int slot = -1;
        private int start;
        private int at;
        private int end;

        Cursor(int page) {
            bytes = pages.get(page);
            firstSlot = firstSlots.getInt(page);
        }

        boolean nextSlot() {
            if (end == bytes.length) {
                return false;
            }
            start = end;
            at = end;
            slot = firstSlot + nextWord();
            int length = nextWord();
            end = at + length;
            return true;
        }

        int slot() {
            return slot;
        }

        boolean hasWord() {
            return at < end;
        }

        int nextWord() {
            int value = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = bytes[at++];
                value |= (next & 0x7f) << shift;
                if (next >= 0) {
                    return value;
                }
            }
        }

        private int[] words() {
            IntArrayList words = new IntArrayList(end - at);
            while (hasWord()) {
                words.add(nextWord());
            }
            return words.toIntArray();
        }
    }

    Cursor open(int page) {
        return new Cursor(page);
    }

    /** Adds a slot that is above all earlier ones, and returns its page. */
    int add(int slot, int[] words) {
        if (pages.isEmpty() || pages.top().length + words.length >= FULL) {
            pages.add(ByteArrays.EMPTY_ARRAY);
            firstSlots.add(slot);
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (int word : words) {
            write(word, packed);
        }
        ByteArrayOutputStream page = new ByteArrayOutputStream(pages.top().length + packed.size() + Long.BYTES);
        page.writeBytes(pages.top());
        write(slot - firstSlots.topInt(), page);
        write(packed.size(), page);
        page.writeBytes(packed.toByteArray());
        pages.set(pages.size() - 1, page.toByteArray());
        return pages.size() - 1;
    }

    private static void write(int value, ByteArrayOutputStream to) {
        for (; value >= 0x80; value >>>= 7) {
            to.write(value | 0x80);
        }
        to.write(value);
    }

    /** The page of a slot that was added. */
    int pageOf(int slot) {
        int found = Arrays.binarySearch(firstSlots.elements(), 0, firstSlots.size(), slot);
        return found < 0 ? ~found - 1 : found;
    }

    int[] words(int slot) {
        return find(slot).words();
    }

    void remove(int slot) {
        Cursor gone = find(slot);
        byte[] page = Arrays.copyOf(gone.bytes, gone.bytes.length - (gone.end - gone.start));
        System.arraycopy(gone.bytes, gone.end, page, gone.start, page.length - gone.start);
        pages.set(pageOf(slot), page);
    }

    private Cursor find(int slot) {
        Cursor cursor = open(pageOf(slot));
        while (cursor.slot != slot) {
            if (!cursor.nextSlot()) {
                throw new IllegalArgumentException("The index of phrases has no slot " + slot + ".");
            }
        }
        return cursor;
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(pages.size());
        for (int page = 0; page < pages.size(); page++) {
            out.writeInt(firstSlots.getInt(page));
            out.writeInt(pages.get(page).length);
            out.write(pages.get(page));
        }
    }

    void readFrom(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            firstSlots.add(in.readInt());
            pages.add(new byte[in.readInt()]);
            in.readFully(pages.top());
        }
    }
}
