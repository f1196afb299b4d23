package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;

/**
 * Better subjects for a small tree, where a subject is a handful of turns and noise does not average out. Each gains
 * dimensions for its words, since an embedder cannot know that "Biscuit" is the dog, and for its areas, and
 * moves towards its nearest.
 */
final class Sharpening {
    /** Groups whose means have this cosine are one subject. Words set groups further apart than vectors alone do. */
    static final double SAME_SUBJECT = 0.52;

    private static final int WORD_DIMENSIONS = 352;
    private static final int AREA_DIMENSIONS = 32;

    /** The lengths of the words' part and of the areas', where the vector's is 1. */
    private static final double WORDS = 0.75;

    private static final double AREAS = 0.7;

    /** Areas that are fainter than this keep a part that is shorter in proportion. */
    private static final double SURE = 0.5;

    private static final int SAMPLE = 4;
    private static final int NEAREST = 10;
    private static final double PULL = 0.15;

    private final Subjects subjects;
    private final int[] pieces;
    private final Int2ObjectMap<int[]> words = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<float[]> areas = new Int2ObjectOpenHashMap<>();
    private final Int2IntOpenHashMap uses = new Int2IntOpenHashMap();

    Sharpening(Subjects subjects, Conversation conversation, int[] pieces) {
        this.subjects = subjects;
        this.pieces = pieces;
        for (int piece : pieces) {
            subjects.forSample(piece, SAMPLE, (leaf, weight) -> {
                words.put(leaf, conversation.words(leaf));
                areas.put(leaf, conversation.areas(leaf));
                Arrays.stream(words.get(leaf)).distinct().forEach(word -> uses.addTo(word, 1));
            });
        }
    }

    /** A leaf is read with its context, and an inner node by a sample. */
    private void forLeaves(int piece, Subjects.Weighted visitor) {
        if (piece >= 0) {
            subjects.forContext(piece, visitor);
        } else {
            subjects.forSample(piece, SAMPLE, visitor);
        }
    }

    /** One code for each piece, longer than the tree's own. */
    int[][] codes(int dimensions, SearchState search) {
        int width = Codes.width(dimensions);
        int[][] codes = new int[pieces.length][];
        for (int i = 0; i < codes.length; i++) {
            int[] subject = new int[width];
            Codes.addUnit(subjects.of(pieces[i]), 1, subject);
            double length = Shape.norm(subject);
            int[] wide = Arrays.copyOf(subject, width + WORD_DIMENSIONS + AREA_DIMENSIONS);
            put(words(pieces[i]), WORDS * length, wide, width);
            put(areas(pieces[i]), AREAS * length, wide, width + WORD_DIMENSIONS);
            codes[i] = Codes.of(wide);
        }
        search.comparisons += codes.length * (codes.length - 1) / 2;
        return smoothed(codes, width + WORD_DIMENSIONS + AREA_DIMENSIONS);
    }

    /** A word that one leaf alone has ties it to no other. */
    private double[] words(int piece) {
        double[] bag = new double[WORD_DIMENSIONS];
        forLeaves(piece, (turn, weight) -> {
            for (int word : words.getOrDefault(turn, new int[0])) {
                int hash = HashCommon.murmurHash3(word);
                double rarity = uses.get(word) < 2 ? 0 : StrictMath.log((double) words.size() / uses.get(word));
                bag[(hash >>> 1) % WORD_DIMENSIONS] += ((hash & 1) == 0 ? weight : -weight) * rarity;
            }
        });
        return shortened(bag, Double.MIN_NORMAL);
    }

    private double[] areas(int piece) {
        double[] sum = new double[AREA_DIMENSIONS];
        DoubleList weights = new DoubleArrayList();
        forLeaves(piece, (turn, weight) -> {
            float[] its = areas.getOrDefault(turn, new float[0]);
            for (int i = 0; i < its.length; i++) {
                sum[i % AREA_DIMENSIONS] += weight * its[i];
            }
            weights.add(weight);
        });
        return shortened(sum, SURE * length(weights.toDoubleArray()));
    }

    /** Divides a vector by its length, or by a least length. */
    private static double[] shortened(double[] vector, double least) {
        double length = Math.max(least, length(vector));
        Arrays.setAll(vector, i -> vector[i] / length);
        return vector;
    }

    private static double length(double[] vector) {
        double squares = 0;
        for (double component : vector) {
            squares += component * component;
        }
        return Math.sqrt(squares);
    }

    private static void put(double[] part, double factor, int[] wide, int from) {
        for (int i = 0; i < part.length; i++) {
            wide[from + i] = (int) (part[i] * factor);
        }
    }

    /** A leaf's own context is in it already, so it is drawn to what was said at other times. */
    private int[][] smoothed(int[][] codes, int width) {
        Heap[] nearest = new Heap[codes.length];
        Arrays.setAll(nearest, i -> new Heap());
        for (int i = 0; i < codes.length; i++) {
            IntSet context = new IntArraySet();
            forLeaves(pieces[i], (turn, weight) -> context.add(turn));
            for (int j = 0; j < i; j++) {
                if (context.contains(pieces[j])) {
                    continue;
                }
                float cosine = Codes.similarity(codes[i], codes[j]);
                nearest[i].offer(Heap.key(cosine, j), NEAREST);
                nearest[j].offer(Heap.key(cosine, i), NEAREST);
            }
        }
        int[][] moved = new int[codes.length][];
        for (int i = 0; i < codes.length; i++) {
            int[] wide = new int[width];
            Codes.addUnit(codes[i], 1, wide);
            while (nearest[i].size() > 0) {
                long key = nearest[i].pop();
                Codes.addUnit(codes[Heap.node(key)], PULL * Math.max(0, Heap.score(key)), wide);
            }
            moved[i] = Codes.of(wide);
        }
        return moved;
    }
}
