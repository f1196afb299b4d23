package dev.larch.internal.text;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A list of ints in blocks, so that a change in the middle moves one block's values and one count for each block. A
 * short list is a single array.
 */
public class BlockList {
    private static final int BLOCK_BITS = 10;
    private static final int BLOCK = 1 << BLOCK_BITS;
    private static final int[][] NO_BLOCKS = {};

    /** The blocks before the last. None is empty. */
    private int[][] blocks = NO_BLOCKS;

    /** The position after each of those. */
    private int[] ends = IntArrays.EMPTY_ARRAY;

    private int[] tail = IntArrays.EMPTY_ARRAY;
    private int tailStart;
    private int size;

    public final int size() {
        return size;
    }

    public final int get(int position) {
        if (position >= tailStart) {
            return tail[position - tailStart];
        }
        int block = blockOf(position);
        return blocks[block][position - start(block)];
    }

    /** In a list that rises, the first position from one on whose value is at least this; the size if none is. */
    final int firstAtLeast(int value, int from) {
        int block = blockOf(from);
        if (block < blocks.length && last(block) < value) {
            block++;
            for (int high = blocks.length; block < high; ) {
                int middle = (block + high) >>> 1;
                if (last(middle) < value) {
                    block = middle + 1;
                } else {
                    high = middle;
                }
            }
        }
        int[] values = values(block);
        int start = start(block);
        int low = Math.max(0, from - start);
        int high = end(block) - start;
        if (low > 0) {
            // A reader that goes through the list mostly wants what is near.
            int ahead = low;
            for (int step = 1; ahead < high && values[ahead] < value; step <<= 1) {
                low = ahead + 1;
                ahead += step;
            }
            high = Math.min(high, ahead);
        }
        int found = Arrays.binarySearch(values, low, high, value);
        return start + (found < 0 ? ~found : found);
    }

    final void set(int position, int value) {
        int block = blockOf(position);
        values(block)[position - start(block)] = value;
    }

    public final void insertAt(int position, int value) {
        int block = blockOf(position);
        if (end(block) - start(block) == BLOCK) {
            split(block, position == size ? BLOCK : BLOCK / 2);
            block = blockOf(position);
        }
        int length = end(block) - start(block);
        int at = position - start(block);
        if (length == values(block).length) {
            resize(block, Math.min(BLOCK, length + Math.max(2, length / 4)));
        }
        int[] values = values(block);
        System.arraycopy(values, at, values, at + 1, length - at);
        values[at] = value;
        count(block, 1);
    }

    public final void removeAt(int position) {
        int block = blockOf(position);
        int[] values = values(block);
        int length = end(block) - start(block) - 1;
        int at = position - start(block);
        System.arraycopy(values, at + 1, values, at, length - at);
        values[length] = 0;
        count(block, -1);
        if (length == 0 && block < blocks.length) {
            System.arraycopy(blocks, block + 1, blocks, block, blocks.length - block - 1);
            System.arraycopy(ends, block + 1, ends, block, ends.length - block - 1);
            blocks = Arrays.copyOf(blocks, blocks.length - 1);
            ends = Arrays.copyOf(ends, blocks.length);
        } else if (length < values.length / 2) {
            resize(block, length + length / 4);
        }
    }

    /** Makes a block's first values a block of their own. */
    private void split(int block, int first) {
        int[] values = values(block);
        int later = blocks.length - block;
        blocks = Arrays.copyOf(blocks, blocks.length + 1);
        ends = Arrays.copyOf(ends, blocks.length);
        System.arraycopy(blocks, block, blocks, block + 1, later);
        System.arraycopy(ends, block, ends, block + 1, later);
        blocks[block] = first == BLOCK ? values : Arrays.copyOf(values, first);
        ends[block] = start(block) + first;
        replace(block + 1, Arrays.copyOfRange(values, first, BLOCK));
        tailStart = ends[ends.length - 1];
    }

    private void count(int block, int step) {
        for (int i = block; i < ends.length; i++) {
            ends[i] += step;
        }
        tailStart = start(blocks.length);
        size += step;
    }

    private void resize(int block, int length) {
        replace(block, Arrays.copyOf(values(block), length));
    }

    private void replace(int block, int[] values) {
        if (block < blocks.length) {
            blocks[block] = values;
        } else {
            tail = values;
        }
    }

    private int blockOf(int position) {
        if (position >= tailStart) {
            return blocks.length;
        }
        int ifAllAreFull = position >>> BLOCK_BITS;
        if (position < ends[ifAllAreFull]) {
            return ifAllAreFull;
        }
        int found = Arrays.binarySearch(ends, ifAllAreFull, ends.length, position);
        return found < 0 ? ~found : found + 1;
    }

    private int[] values(int block) {
        return block < blocks.length ? blocks[block] : tail;
    }

    private int start(int block) {
        return block == 0 ? 0 : ends[block - 1];
    }

    private int end(int block) {
        return block < blocks.length ? ends[block] : size;
    }

    private int last(int block) {
        return blocks[block][ends[block] - start(block) - 1];
    }

    /** Writes the size and the values. */
    public final void writeTo(DataOutput out) throws IOException {
        out.writeInt(size);
        byte[] bytes = new byte[Math.min(size, BLOCK) * Integer.BYTES];
        for (int block = 0; block <= blocks.length; block++) {
            int length = end(block) - start(block);
            ByteBuffer.wrap(bytes).asIntBuffer().put(values(block), 0, length);
            out.write(bytes, 0, length * Integer.BYTES);
        }
    }

    /** Fills an empty list with what {@link #writeTo} wrote. */
    public final void readFrom(DataInput in) throws IOException {
        size = in.readInt();
        if (size > BLOCK) {
            blocks = new int[(size - 1) / BLOCK][];
            ends = new int[blocks.length];
            Arrays.setAll(ends, block -> (block + 1) * BLOCK);
            tailStart = start(blocks.length);
        }
        byte[] bytes = new byte[Math.min(size, BLOCK) * Integer.BYTES];
        for (int block = 0; block <= blocks.length; block++) {
            int[] values = new int[end(block) - start(block)];
            in.readFully(bytes, 0, values.length * Integer.BYTES);
            ByteBuffer.wrap(bytes).asIntBuffer().get(values);
            replace(block, values);
        }
    }
}
