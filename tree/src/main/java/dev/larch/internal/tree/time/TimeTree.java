package dev.larch.internal.tree.time;

import dev.larch.internal.tree.Outline;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Leaves in order of session, time and arrival, under the day on which their session starts. Times are numbers in the caller's unit.
 *
 * <p>A session key that is not negative names a session. A negative one names a lane whose sessions are inferred: a
 * leaf joins the session within the gap of it, and merges two if it bridges them. Removal never splits a session.
 */
public final class TimeTree implements ReadOnlyTimeTree {
    private static final int FORMAT = 2;

    private final int fanOut;
    private final long gap;
    private final TimeNodes nodes;
    private final Tier tier;
    private final Int2IntMap named = new Int2IntOpenHashMap();
    private final Int2ObjectMap<NavigableMap<Long, Integer>> lanes = new Int2ObjectOpenHashMap<>();
    private final Periods periods;
    private Calendar calendar;

    /** Makes an empty tree whose nodes have up to {@code fanOut} children, which is at least 3; a year has up to 12. */
    public TimeTree(int fanOut, long gap, Calendar calendar, Continuity continuity) {
        this(fanOut, gap, new TimeNodes(), calendar, continuity);
        nodes.create(0);
    }

    private TimeTree(int fanOut, long gap, TimeNodes nodes, Calendar calendar, Continuity continuity) {
        if (fanOut < 3) {
            throw new IllegalArgumentException("The fan-out is " + fanOut + "; a split in halves needs at least 3.");
        }
        this.fanOut = fanOut;
        this.gap = gap;
        this.nodes = nodes;
        this.calendar = calendar;
        tier = new Tier(nodes, fanOut, leaf -> pausesBefore(leaf) ? Double.NEGATIVE_INFINITY : continuity.at(leaf));
        periods = new Periods(nodes, fanOut);
    }

    private boolean pausesBefore(int leaf) {
        return nodes.time(leaf) - nodes.time(previous(leaf)) > gap;
    }

    public void insert(int leaf, long time, int sessionKey) {
        nodes.setTime(leaf, time);
        int session = sessionKey >= 0 ? named.getOrDefault(sessionKey, NONE) : inferSession(time, sessionKey);
        if (session == NONE) {
            session = nodes.create(TimeLevel.SESSION, sessionKey);
        } else if (nodes.before(session, leaf)) {
            tier.insert(session, leaf);
            return;
        } else {
            lift(session);
        }
        tier.insert(session, leaf);
        place(session);
    }

    /** Ends a segment if the subject has just changed. Call it once the continuity knows a new leaf. */
    public void cutBehind(int leaf) {
        tier.cutBehind(session(leaf), leaf);
    }

    /** Moves the sessions whose days differ in another calendar. */
    public void calendar(Calendar other) {
        calendar = other;
        int[] moved = Arrays.stream(innerNodes())
                .filter(node -> isSession(node) && !isUnder(node, period(TimeLevel.DAY, start(node))))
                .toArray();
        Arrays.stream(moved).forEach(periods::lift);
        Arrays.stream(moved).forEach(session -> periods.place(session, calendar));
    }

    private boolean isUnder(int node, int above) {
        return node != ROOT && (parent(node) == above || isUnder(parent(node), above));
    }

    public void remove(int leaf) {
        int session = session(leaf);
        boolean first = nodes.firstLeaf(session) == leaf;
        if (first) {
            lift(session);
        }
        tier.remove(session, leaf);
        nodes.setTime(leaf, 0);
        if (size(session) == 0) {
            nodes.release(session);
        } else if (first) {
            place(session);
        }
    }

    private int inferSession(long time, int lane) {
        Map.Entry<Long, Integer> earlier = lane(lane).floorEntry(time);
        Map.Entry<Long, Integer> later = lane(lane).higherEntry(time);
        int a = earlier != null && time - end(earlier.getValue()) <= gap ? earlier.getValue() : NONE;
        int b = later != null && later.getKey() - time <= gap ? later.getValue() : NONE;
        if (a == NONE || b == NONE) {
            return a == NONE ? b : a;
        }
        int kept = size(a) >= size(b) ? a : b;
        int gone = kept == a ? b : a;
        lift(a);
        lift(b);
        for (int leaf : leaves(gone)) {
            tier.remove(gone, leaf);
            tier.insert(kept, leaf);
        }
        nodes.release(gone);
        place(kept);
        return kept;
    }

    /** Takes a session out of the upper tier and the indexes, since its start is about to change. */
    private void lift(int session) {
        int key = nodes.get(session).key;
        if (key >= 0) {
            named.remove(key);
        } else {
            lane(key).remove(start(session));
        }
        periods.lift(session);
    }

    private void place(int session) {
        periods.place(session, calendar);
        index(session);
    }

    private void index(int session) {
        int key = nodes.get(session).key;
        if (key >= 0) {
            named.put(key, session);
        } else {
            lane(key).put(start(session), session);
        }
    }

    private NavigableMap<Long, Integer> lane(int key) {
        return lanes.computeIfAbsent(key, unused -> new TreeMap<>());
    }

    @Override
    public int session(int leaf) {
        int node = parent(leaf);
        while (!isSession(node)) {
            node = parent(node);
        }
        return node;
    }

    @Override
    public int prefetch(int[] leaves) {
        int sum = 0;
        for (int leaf : leaves) {
            TimeNodes.Inner parent = nodes.get(parent(leaf));
            sum += parent.children.getInt(0) + nodes.get(parent.parent).size;
        }
        return sum;
    }

    @Override
    public TimeLevel level(int innerNode) {
        return nodes.get(innerNode).level;
    }

    @Override
    public int number(int period) {
        return nodes.get(period).key;
    }

    @Override
    public int period(TimeLevel level, long time) {
        return periods.find(level, calendar.period(level, time));
    }

    /** The session that has exactly the leaves of a fingerprint, or {@link #NONE}. It looks at every session. */
    public int sessionWith(long fingerprint) {
        return Stream.concat(
                        named.values().intStream().boxed(),
                        lanes.values().stream().flatMap(lane -> lane.values().stream()))
                .filter(session -> fingerprint(session) == fingerprint)
                .findAny()
                .orElse(NONE);
    }

    /** The node of a named session, or {@link #NONE}. */
    public int namedSession(int sessionKey) {
        return named.getOrDefault(sessionKey, NONE);
    }

    /** The key that a session node was made for. */
    public int sessionKey(int session) {
        return nodes.get(session).key;
    }

    @Override
    public boolean isSession(int node) {
        return node < 0 && nodes.get(node).level == TimeLevel.SESSION;
    }

    @Override
    public int sessionCount() {
        return named.size() + lanes.values().stream().mapToInt(Map::size).sum();
    }

    @Override
    public long start(int node) {
        return nodes.time(nodes.firstLeaf(node));
    }

    @Override
    public long end(int node) {
        return nodes.end(node);
    }

    @Override
    public int previous(int leaf) {
        return neighbour(leaf, -1);
    }

    @Override
    public int next(int leaf) {
        return neighbour(leaf, 1);
    }

    @Override
    public int adjacentSession(int session, int step) {
        int leaf = neighbour(session, step);
        return leaf == NONE ? NONE : session(leaf);
    }

    /** The nearest leaf on one side of a node: within its session, or anywhere if it is one. */
    private int neighbour(int from, int step) {
        for (int node = from; node != ROOT && (node == from || !isSession(node)); node = parent(node)) {
            IntArrayList siblings = nodes.get(parent(node)).children;
            int index = siblings.indexOf(node) + step;
            if (index >= 0 && index < siblings.size()) {
                return step > 0 ? nodes.firstLeaf(siblings.getInt(index)) : nodes.lastLeaf(siblings.getInt(index));
            }
        }
        return NONE;
    }

    @Override
    public int[] leaves(int node) {
        IntArrayList leaves = new IntArrayList(size(node));
        collect(node, leaves, true);
        return leaves.toIntArray();
    }

    private void collect(int node, IntArrayList into, boolean leaves) {
        if (node < 0) {
            for (int child : nodes.get(node).children) {
                collect(child, into, leaves);
            }
        }
        if (leaves == (node >= 0)) {
            into.add(node);
        }
    }

    @Override
    public boolean contains(int node) {
        return node == ROOT || parent(node) != NONE;
    }

    @Override
    public int parent(int node) {
        return nodes.parent(node);
    }

    @Override
    public int[] children(int node) {
        return node >= 0 ? new int[0] : nodes.get(node).children.toIntArray();
    }

    @Override
    public int size(int node) {
        return nodes.size(node);
    }

    @Override
    public int[] innerNodes() {
        IntArrayList inner = new IntArrayList();
        collect(ROOT, inner, false);
        return inner.toIntArray();
    }

    @Override
    public long fingerprint(int node) {
        return nodes.fingerprint(node);
    }

    @Override
    public long lineage(int node) {
        return nodes.get(node).lineage;
    }

    /** Reports each inner node whose lineage begins or ends from now on, in the midst of the change that does it. */
    public void onRenewal(IntConsumer innerNode) {
        nodes.onRenewal = innerNode;
    }

    /** Changes the lineage of every node above a leaf, and nothing else. */
    public void touch(int leaf) {
        for (int node = parent(leaf); node != NONE; node = parent(node)) {
            nodes.renew(node);
        }
    }

    @Override
    public int depth() {
        return height(ROOT);
    }

    private int height(int node) {
        if (isSession(node)) {
            return nodes.get(node).height + 1;
        }
        return nodes.get(node)
                .children
                .intStream()
                .map(child -> height(child) + 1)
                .max()
                .orElse(0);
    }

    @Override
    public List<String> check() {
        return new TimeInvariants(nodes, fanOut).broken(innerNodes());
    }

    /** Writes {@code byte format, int fanOut, long gap} and then the nodes. */
    public void writeTo(DataOutput out) throws IOException {
        out.writeByte(FORMAT);
        out.writeInt(fanOut);
        out.writeLong(gap);
        nodes.writeTo(out);
    }

    public static TimeTree readFrom(DataInput in, Calendar calendar, Continuity continuity) throws IOException {
        int format = in.readUnsignedByte();
        if (format != FORMAT && format != 1) {
            throw new IOException("The time tree has format " + format + "; expected " + FORMAT + ".");
        }
        TimeTree tree =
                new TimeTree(in.readInt(), in.readLong(), TimeNodes.readFrom(in, format > 1), calendar, continuity);
        tree.indexAll();
        tree.calendar(calendar);
        return tree;
    }

    public Outline outline() {
        return new TimeOutline(nodes, this, () -> {
            Arrays.stream(innerNodes())
                    .filter(node -> level(node).isPeriod())
                    .forEach(period -> nodes.get(period).key = calendar.period(level(period), start(period)));
            indexAll();
        });
    }

    private void indexAll() {
        named.clear();
        lanes.clear();
        periods.clearIndex();
        for (int node : innerNodes()) {
            nodes.measureEnd(nodes.get(node));
            if (isSession(node)) {
                index(node);
            } else if (level(node).isPeriod()) {
                periods.index(node);
            }
        }
    }
}
