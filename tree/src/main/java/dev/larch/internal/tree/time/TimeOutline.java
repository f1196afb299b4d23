package dev.larch.internal.tree.time;

import static dev.larch.internal.tree.Outline.high;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.Outline;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A time tree's outline. A period's number would tell when a forgotten leaf was said, so it is worked out again.
 *
 * <pre>
 * head  inner ids, free ids, last lineage (high, low)
 * node  lineage (high, low), size, height, level, a session's key or 0, children
 * </pre>
 *
 * @param arranged runs once the nodes are new
 */
record TimeOutline(TimeNodes nodes, Hierarchy tree, Runnable arranged) implements Outline {
    private static final int HEAD_FIELDS = 4;
    private static final int FIELDS = 6;
    private static final List<TimeLevel> LEVELS =
            List.of(TimeLevel.GROUP, TimeLevel.SESSION, TimeLevel.DAY, TimeLevel.WEEK, TimeLevel.MONTH, TimeLevel.YEAR);

    @Override
    public void outline(Sink sink) {
        int[] head = {nodes.innerLimit(), nodes.free.size(), high(nodes.stamps), (int) nodes.stamps};
        Outline.offer(sink, head, nodes.free, FIELDS, id -> {
            TimeNodes.Inner node = nodes.get(id);
            return Outline.row(
                    node.children.toIntArray(),
                    high(node.lineage),
                    (int) node.lineage,
                    node.size,
                    node.height,
                    LEVELS.indexOf(node.level),
                    node.level == TimeLevel.SESSION ? node.key : 0);
        });
    }

    @Override
    public void arrange(IntFunction<int[]> rows) {
        IntArrayList order = Outline.topDown(rows, HEAD_FIELDS, FIELDS, tree);
        int[] head = rows.apply(HEAD);
        nodes.reset(head[0], Outline.freeIds(rows), Outline.join(head, 2));
        for (int i = order.size() - 1; i >= 0; i--) {
            fill(order.getInt(i), rows.apply(order.getInt(i)));
        }
        arranged.run();
    }

    private void fill(int id, int[] row) {
        TimeNodes.Inner node = nodes.get(id);
        node.lineage = Outline.join(row, 0);
        node.height = row[3];
        node.level = LEVELS.get(row[4]);
        node.key = row[5];
        node.children.addElements(0, row, FIELDS, row.length - FIELDS);
        for (int child : node.children) {
            nodes.setParent(child, id);
            node.size += nodes.size(child);
            node.fingerprint += nodes.fingerprint(child);
        }
    }
}
