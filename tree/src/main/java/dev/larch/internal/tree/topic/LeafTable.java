package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Sketch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * All that the tree keeps of each leaf, in flat pages, so that reaching any of it takes one cache miss.
 *
 * <p>A leaf has a <b>place</b> in the pages, which a later leaf takes over once it is removed. Places decide nothing,
 * and are not saved. Sketches and links, which a search reads most, are on the heap; all but the first page of codes
 * are {@link CodePages outside it}.
 */
final class LeafTable {
    private static final int PAGE_BITS = 10;
    private static final int PAGE = 1 << PAGE_BITS;
    private static final int MASK = PAGE - 1;

    final int sketchLength;

    private final int codeLength;
    private final Places places = new Places();
    private final IntArrayList vacant = new IntArrayList();
    private int size;
    private int room;

    private IntBuffer[] codes = {};
    private long[][] sketches = {};
    private int[][] parents = {};
    private int[][] targets = {};
    private short[][] cosines = {};

    LeafTable(int dimensions) {
        codeLength = Codes.length(dimensions);
        sketchLength = Sketch.length(dimensions);
    }

    int size() {
        return size;
    }

    /** A leaf's place, or {@link Places#ABSENT}. */
    int place(int leaf) {
        return places.find(leaf);
    }

    boolean contains(int leaf) {
        return place(leaf) != Places.ABSENT;
    }

    /** The lowest leaf from the given id on, or -1. */
    int next(int from) {
        return places.next(from);
    }

    /** Adds a leaf that has no links yet. */
    void add(int leaf, int[] code) {
        int place = vacant.isEmpty() ? size : vacant.popInt();
        if (place == room) {
            grow();
        }
        size++;
        places.put(leaf, place);
        write(place, code);
    }

    void remove(int leaf) {
        int place = place(leaf);
        write(place, new int[codeLength]);
        places.remove(leaf);
        vacant.add(place);
        size--;
    }

    private void write(int place, int[] code) {
        codes[place >>> PAGE_BITS].put((place & MASK) * codeLength, code);
        Sketch.write(code, 1, 0, sketches(place), sketchAt(place));
        Arrays.fill(targets(place), linksAt(place), linksAt(place) + Links.MAX, Links.END);
        Arrays.fill(cosines(place), linksAt(place), linksAt(place) + Links.MAX, (short) 0);
    }

    /** The first page doubles, since most spaces are small. */
    private void grow() {
        int page = room >>> PAGE_BITS;
        int leaves = page == 0 ? Math.max(4, 2 * room) : PAGE;
        if (page == codes.length) {
            int pages = 2 * page + 1;
            codes = Arrays.copyOf(codes, pages);
            sketches = Arrays.copyOf(sketches, pages);
            parents = Arrays.copyOf(parents, pages);
            targets = Arrays.copyOf(targets, pages);
            cosines = Arrays.copyOf(cosines, pages);
        }
        if (page == 0 && room > 0) {
            codes[0] = IntBuffer.wrap(Arrays.copyOf(codes[0].array(), leaves * codeLength));
            sketches[0] = Arrays.copyOf(sketches[0], leaves * sketchLength);
            parents[0] = Arrays.copyOf(parents[0], leaves);
            targets[0] = Arrays.copyOf(targets[0], leaves * Links.MAX);
            cosines[0] = Arrays.copyOf(cosines[0], leaves * Links.MAX);
        } else {
            codes[page] = page == 0 ? IntBuffer.allocate(leaves * codeLength) : CodePages.allocate(leaves * codeLength);
            sketches[page] = new long[leaves * sketchLength];
            parents[page] = new int[leaves];
            targets[page] = new int[leaves * Links.MAX];
            cosines[page] = new short[leaves * Links.MAX];
        }
        room = page * PAGE + leaves;
    }

    /** A copy of a leaf's code. */
    int[] code(int leaf) {
        return code(leaf, new int[codeLength]);
    }

    /** Copies a leaf's code into an array of its length, and returns that. */
    int[] code(int leaf, int[] into) {
        return codeAt(place(leaf), into);
    }

    int[] codeAt(int place, int[] into) {
        codes[place >>> PAGE_BITS].get((place & MASK) * codeLength, into);
        return into;
    }

    /**
     * Reads each cache line of a code. Doing so for a batch before comparing any lets the misses overlap. The caller
     * must keep the result, or the compiler drops the reads.
     */
    int prefetchCode(int place) {
        IntBuffer page = codes[place >>> PAGE_BITS];
        int from = (place & MASK) * codeLength;
        int sum = page.get(from + codeLength - 1);
        for (int i = 0; i < codeLength; i += Codes.INTS_PER_CACHE_LINE) {
            sum += page.get(from + i);
        }
        return sum;
    }

    int prefetchSketch(int place) {
        long[] page = sketches(place);
        int from = sketchAt(place);
        return (int) (page[from] + page[from + sketchLength - 1]);
    }

    int prefetchTargets(int place) {
        int[] page = targets(place);
        int from = linksAt(place);
        return page[from] + page[from + Links.MAX / 2] + page[from + Links.MAX - 1];
    }

    /** In how many dimensions the codes at two places have different signs. */
    int unlikeSigns(int place, int other) {
        return Sketch.unlikeSigns(sketches(place), sketchAt(place), sketches(other), sketchAt(other), sketchLength);
    }

    int parent(int leaf) {
        int place = place(leaf);
        return parents[place >>> PAGE_BITS][place & MASK];
    }

    void setParent(int leaf, int parent) {
        int place = place(leaf);
        parents[place >>> PAGE_BITS][place & MASK] = parent;
    }

    long[] sketches(int place) {
        return sketches[place >>> PAGE_BITS];
    }

    /** Where a leaf's sketch begins in its {@link #sketches}. */
    int sketchAt(int place) {
        return (place & MASK) * sketchLength;
    }

    int[] targets(int place) {
        return targets[place >>> PAGE_BITS];
    }

    short[] cosines(int place) {
        return cosines[place >>> PAGE_BITS];
    }

    /** Where a leaf's row begins in its {@link #targets} and {@link #cosines}. */
    static int linksAt(int place) {
        return (place & MASK) * Links.MAX;
    }
}
