package dev.larch.internal.entry;

import java.util.List;

/**
 * What has changed in one tree since the outline before.
 *
 * <pre>
 * outline  list of row, list of summary
 * row      signed key, list of signed numbers, each less the one before it
 * summary  count ~node, long lineage, long covered, count entry
 * signed   count (number × 2, or ~number × 2 + 1 if it is negative)
 * </pre>
 *
 * @param rows as {@link dev.larch.internal.tree.Outline} has them
 */
@SuppressWarnings("ArrayRecordComponent")
public record TreeOutline(List<Row> rows, List<Placed> summaries) {
    public record Row(int key, int[] numbers) {}

    /** Says that the summary in an entry stands for a node, as long as that has this lineage. */
    public record Placed(int node, long lineage, long covered, int entry) {}

    public Out writeTo(Out out) {
        out.list(rows, row -> {
            out.signed(row.key).count(row.numbers.length);
            for (int i = 0; i < row.numbers.length; i++) {
                out.signed(row.numbers[i] - (i == 0 ? 0 : row.numbers[i - 1]));
            }
        });
        return out.list(
                summaries,
                placed -> out.count(~placed.node)
                        .int64(placed.lineage)
                        .int64(placed.covered)
                        .count(placed.entry));
    }

    public static TreeOutline read(In in) {
        return new TreeOutline(
                in.list(() -> new Row(in.signed(), sums(in.list(in::signed)))),
                in.list(() -> new Placed(~in.count(), in.int64(), in.int64(), in.count())));
    }

    private static int[] sums(List<Integer> steps) {
        int[] sums = new int[steps.size()];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = steps.get(i) + (i == 0 ? 0 : sums[i - 1]);
        }
        return sums;
    }
}
