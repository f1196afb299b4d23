package dev.larch.internal.tree.time;

import static dev.larch.internal.tree.Hierarchy.NONE;
import static dev.larch.internal.tree.Hierarchy.ROOT;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;

/** The days, weeks, months and years above the sessions. A period exists while a session starts in it. */
final class Periods {
    /** The months of a year stay side by side, whatever the fan-out. */
    static final int MOST_PARTS = 12;

    private static final List<TimeLevel> UPWARDS =
            List.of(TimeLevel.DAY, TimeLevel.WEEK, TimeLevel.MONTH, TimeLevel.YEAR);

    private final TimeNodes nodes;
    private final Tier bounded;
    private final Tier flat;
    private final Long2IntMap byNumber = new Long2IntOpenHashMap();

    Periods(TimeNodes nodes, int fanOut) {
        this.nodes = nodes;
        bounded = new Tier(nodes, fanOut);
        flat = new Tier(nodes, MOST_PARTS);
    }

    /** Hangs a session under the day of its start. */
    void place(int session, Calendar calendar) {
        long start = nodes.time(nodes.firstLeaf(session));
        int item = session;
        for (TimeLevel level : UPWARDS) {
            int number = calendar.period(level, start);
            int period = find(level, number);
            if (period != NONE) {
                tier(period).insert(period, item);
                return;
            }
            period = nodes.create(level, number);
            index(period);
            tier(period).insert(period, item);
            item = period;
        }
        bounded.insert(ROOT, item);
    }

    /** Takes a session down, and the periods that had no other. */
    void lift(int item) {
        int period = nodes.parent(item);
        while (period != ROOT && nodes.get(period).level == TimeLevel.GROUP) {
            period = nodes.parent(period);
        }
        tier(period).remove(period, item);
        if (period != ROOT && nodes.size(period) == 0) {
            lift(period);
            byNumber.remove(key(nodes.get(period).level, nodes.get(period).key));
            nodes.release(period);
        }
    }

    int find(TimeLevel level, int number) {
        return byNumber.getOrDefault(key(level, number), NONE);
    }

    void clearIndex() {
        byNumber.clear();
    }

    void index(int period) {
        byNumber.put(key(nodes.get(period).level, nodes.get(period).key), period);
    }

    private Tier tier(int top) {
        return top == ROOT || nodes.get(top).level == TimeLevel.DAY ? bounded : flat;
    }

    private static long key(TimeLevel level, int number) {
        return (long) number * UPWARDS.size() + UPWARDS.indexOf(level);
    }
}
