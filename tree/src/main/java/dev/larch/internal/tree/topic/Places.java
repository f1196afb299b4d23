package dev.larch.internal.tree.topic;

import java.util.Arrays;

/** One number for each leaf id that has one, in pages, so that growth copies little and a run of removed ids is free. */
final class Places {
    static final int ABSENT = -1;

    private static final int PAGE_BITS = 10;
    private static final int MASK = (1 << PAGE_BITS) - 1;
    private static final int[] EMPTY = {};

    /** Each holds its number plus one. */
    private int[][] pages = {};

    private int[] counts = {};

    int find(int id) {
        int page = id >>> PAGE_BITS;
        if (page >= pages.length) {
            return ABSENT;
        }
        int[] places = pages[page];
        return (id & MASK) < places.length ? places[id & MASK] - 1 : ABSENT;
    }

    void put(int id, int place) {
        int page = id >>> PAGE_BITS;
        int at = id & MASK;
        if (page >= pages.length) {
            int known = pages.length;
            pages = Arrays.copyOf(pages, page + 1 + page / 2);
            counts = Arrays.copyOf(counts, pages.length);
            Arrays.fill(pages, known, pages.length, EMPTY);
        }
        if (at >= pages[page].length) {
            pages[page] = Arrays.copyOf(pages[page], Integer.highestOneBit(at | 8) * 2);
        }
        counts[page] += pages[page][at] == 0 ? 1 : 0;
        pages[page][at] = place + 1;
    }

    void remove(int id) {
        int page = id >>> PAGE_BITS;
        pages[page][id & MASK] = 0;
        if (--counts[page] == 0) {
            pages[page] = EMPTY;
        }
    }

    /** The lowest id from the given one on that has a number, or -1. */
    int next(int from) {
        int at = from & MASK;
        for (int page = from >>> PAGE_BITS; page < pages.length; page++, at = 0) {
            for (int[] places = pages[page]; at < places.length; at++) {
                if (places[at] != 0) {
                    return page << PAGE_BITS | at;
                }
            }
        }
        return -1;
    }
}
