package dev.larch.internal.tree.topic;

/**
 * A search's result, best first.
 *
 * @param nodes leaves, and for a collapsed search inner nodes too
 * @param scores each node's cosine with the query
 * @param comparisons how many vectors this search compared with the query
 */
@SuppressWarnings("ArrayRecordComponent") // Boxing would be most of a search's allocation.
public record Found(int[] nodes, float[] scores, int comparisons) {
    /** The number of nodes found. */
    public int size() {
        return nodes.length;
    }
}
