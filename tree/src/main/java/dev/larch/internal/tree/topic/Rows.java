package dev.larch.internal.tree.topic;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One {@code int[]} per leaf id, in pages, so that growth copies little and a run of removed ids costs nothing. */
final class Rows {
    private static final int PAGE_BITS = 10;
    private static final int SLOT_MASK = (1 << PAGE_BITS) - 1;
    private static final int[][] EMPTY = {};

    private int[][][] pages = {};
    private int[] counts = {};
    private int size;

    int size() {
        return size;
    }

    int @Nullable [] find(int id) {
        int page = id >>> PAGE_BITS;
        if (page >= pages.length) {
            return null;
        }
        int[][] rows = pages[page];
        int slot = id & SLOT_MASK;
        return slot < rows.length ? rows[slot] : null;
    }

    /** The row of an id that is known to have one. */
    int[] get(int id) {
        return Objects.requireNonNull(pages[id >>> PAGE_BITS][id & SLOT_MASK]);
    }

    void put(int id, int[] row) {
        int page = id >>> PAGE_BITS;
        int slot = id & SLOT_MASK;
        if (page >= pages.length) {
            int known = pages.length;
            pages = Arrays.copyOf(pages, page + 1 + page / 2);
            counts = Arrays.copyOf(counts, pages.length);
            Arrays.fill(pages, known, pages.length, EMPTY);
        }
        if (slot >= pages[page].length) {
            pages[page] = Arrays.copyOf(pages[page], Integer.highestOneBit(slot | 8) * 2);
        }
        if (pages[page][slot] == null) {
            counts[page]++;
            size++;
        }
        pages[page][slot] = row;
    }

    void remove(int id) {
        int page = id >>> PAGE_BITS;
        pages[page][id & SLOT_MASK] = null;
        size--;
        if (--counts[page] == 0) {
            pages[page] = EMPTY;
        }
    }

    /** The lowest id from the given one on that has a row, or -1. */
    int next(int from) {
        int slot = from & SLOT_MASK;
        for (int page = from >>> PAGE_BITS; page < pages.length; page++, slot = 0) {
            for (int[][] rows = pages[page]; slot < rows.length; slot++) {
                if (rows[slot] != null) {
                    return page << PAGE_BITS | slot;
                }
            }
        }
        return -1;
    }
}
