package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;

/**
 * Better subjects for a small tree, where a subject is a handful of turns and noise does not average out. Each gains
 * dimensions for its words, since an embedder cannot know that "Biscuit" is the dog, and moves towards its nearest.
 */
final class Sharpening {
    private static final int WORD_DIMENSIONS = 384;
    private static final double WORDS = 0.6;
    private static final int NEAREST = 10;
    private static final double PULL = 0.15;

    private final Subjects subjects;
    private final int[] leaves;
    private final Int2ObjectMap<int[]> words = new Int2ObjectOpenHashMap<>();
    private final Int2IntOpenHashMap uses = new Int2IntOpenHashMap();

    Sharpening(Subjects subjects, Conversation conversation, int[] leaves) {
        this.subjects = subjects;
        this.leaves = leaves;
        for (int leaf : leaves) {
            words.put(leaf, conversation.words(leaf));
            Arrays.stream(words.get(leaf)).distinct().forEach(word -> uses.addTo(word, 1));
        }
    }

    /** One code for each leaf, longer than the tree's own. */
    int[][] codes(int dimensions, SearchState search) {
        int width = Codes.width(dimensions);
        int[][] codes = new int[leaves.length][];
        for (int i = 0; i < codes.length; i++) {
            int[] wide = new int[width];
            Codes.addUnit(subjects.of(leaves[i]), 1, wide);
            codes[i] = withWords(leaves[i], wide);
        }
        search.comparisons += codes.length * (codes.length - 1) / 2;
        return smoothed(codes, width + WORD_DIMENSIONS);
    }

    /** A word that one leaf alone has ties it to no other. */
    private int[] withWords(int leaf, int[] subject) {
        double[] bag = new double[WORD_DIMENSIONS];
        subjects.forContext(leaf, (turn, weight) -> {
            for (int word : words.getOrDefault(turn, new int[0])) {
                int hash = HashCommon.murmurHash3(word);
                double rarity = uses.get(word) < 2 ? 0 : StrictMath.log((double) leaves.length / uses.get(word));
                bag[(hash >>> 1) % WORD_DIMENSIONS] += ((hash & 1) == 0 ? weight : -weight) * rarity;
            }
        });
        double squares = 0;
        for (double count : bag) {
            squares += count * count;
        }
        double factor = squares == 0 ? 0 : WORDS * Shape.norm(subject) / Math.sqrt(squares);
        int[] wide = Arrays.copyOf(subject, subject.length + WORD_DIMENSIONS);
        for (int i = 0; i < WORD_DIMENSIONS; i++) {
            wide[subject.length + i] = (int) (bag[i] * factor);
        }
        return Codes.of(wide);
    }

    /** A leaf's own context is in it already, so it is drawn to what was said at other times. */
    private int[][] smoothed(int[][] codes, int width) {
        Heap[] nearest = new Heap[codes.length];
        Arrays.setAll(nearest, i -> new Heap());
        for (int i = 0; i < codes.length; i++) {
            IntSet context = new IntArraySet();
            subjects.forContext(leaves[i], (turn, weight) -> context.add(turn));
            for (int j = 0; j < i; j++) {
                if (context.contains(leaves[j])) {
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
