package dev.larch.internal.tree.topic;

/**
 * How hard a search tries. One number, the effort, sets all of it.
 *
 * @param keep how many leaves the walk keeps in hand
 * @param descent the walk begins once so many comparisons are made
 * @param caution how many times its doubt a guess may fall short, and still be followed
 * @param checked how many leaves are ranked by their codes; those beyond k serve to settle near ties
 * @param doubts how many times its doubt a guess may fall short, and still have its code compared
 * @param gap how much nearer to their links than to the query the leaves found may be, before the search widens
 * @param limit it does not widen once it has made so many comparisons
 */
record Effort(int keep, int descent, float caution, int checked, float doubts, float gap, int limit) {
    /** Fewer leaves in hand would end a walk at the first wrong turn. */
    private static final int LEAST = 10;

    /** From this effort on, near ties are settled. */
    private static final int THOROUGH = 20;

    /** The comparisons of the descent: so many per doubling of the tree, and per leaf kept. */
    private static final int DESCENT_PER_LEVEL = 9;

    private static final int DESCENT_PER_LEAF = 3;

    /** What the limit grows by with each step of effort. */
    private static final int LIMIT_PER_STEP = 600;

    /** The slopes were fitted to the least work at equal recall, with other queries than the benchmark's. */
    static Effort of(int wanted, int k, Shape shape) {
        int most = shape.root().size + 1;
        int effort = Math.min(most, Math.max(LEAST, wanted > 0 ? wanted : 3 * shape.levels() / 2));
        int checked = Math.min(most, k) + (effort >= THOROUGH ? 2 : 0);
        int keep = Math.max(checked, effort);
        return new Effort(
                keep,
                DESCENT_PER_LEVEL * shape.levels() + DESCENT_PER_LEAF * keep,
                Math.min(0.5f, 0.02f * effort),
                checked,
                Math.min(2.5f, 0.11f * effort),
                Math.max(0.08f, 0.29f - 0.011f * (effort - LEAST)),
                LIMIT_PER_STEP * Math.min(effort - LEAST + 1, 1_000_000));
    }
}
