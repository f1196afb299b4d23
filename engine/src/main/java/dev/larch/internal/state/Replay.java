package dev.larch.internal.state;

import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Gone;
import dev.larch.internal.entry.Change.Kept;
import dev.larch.internal.entry.Change.Outlined;
import dev.larch.internal.entry.Change.ShapeEnd;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.entry.TreeOutline;
import dev.larch.internal.entry.TreeOutline.Placed;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Applies a journal's entries so that the trees come out as its writers had them, though some entries are gone.
 *
 * <p>From the first version that is gone or compacted the trees are <b>adrift</b>: they hold the right leaves, in an
 * arrangement of their own. An outline over exactly those leaves puts that right. Doing so costs a pass over the
 * trees, so the entries after an outline wait a little, in case they lead to a later one.
 */
final class Replay {
    private static final int MOST_WAITING_BYTES = 16 << 20;

    /** What a decoded entry takes beyond its bytes. */
    private static final int OVERHEAD = 512;

    private record Numbered(int number, Change change, int length) {}

    private final SpaceState state;
    private final Map<Tree, Outlines> outlines;
    private final Map<Tree, SummaryEntries> summaryEntries;
    private final List<Numbered> waiting = new ArrayList<>();

    /** While the trees are adrift, the summaries that an outline may place, by their entries. */
    private Int2ObjectMap<Summarized> summaries = new Int2ObjectOpenHashMap<>(0);

    private int entries;
    private long waitingBytes;
    private boolean adrift;
    private boolean atOutline;

    Replay(SpaceState state, NodeStore nodes) {
        this.state = state;
        outlines = Map.of(
                Tree.TOPIC, new Outlines(new StoredValues(nodes, StoredValues.Kind.TOPIC_OUTLINE)),
                Tree.TIME, new Outlines(new StoredValues(nodes, StoredValues.Kind.TIME_OUTLINE)));
        summaryEntries = Map.of(
                Tree.TOPIC, new SummaryEntries(state.summaries(Tree.TOPIC).prose()),
                Tree.TIME, new SummaryEntries(state.summaries(Tree.TIME).prose()));
    }

    Outlines outlines(Tree tree) {
        return Objects.requireNonNull(outlines.get(tree));
    }

    SummaryEntries summaryEntries(Tree tree) {
        return Objects.requireNonNull(summaryEntries.get(tree));
    }

    /** The entry that records the state's trees. */
    Outlined outlined(TreeOutline topics, TreeOutline timeline, List<Integer> blanked) {
        return new Outlined(
                state.size(),
                state.topics().size(Hierarchy.ROOT),
                state.catalog().slotLimit(),
                state.profile().unreadFrom(),
                topics,
                timeline,
                blanked);
    }

    void accept(JournalEntry entry) {
        Numbered next = new Numbered(++entries, ChangeCodec.decode(entry), entry.body().length);
        if (atOutline && (next.change instanceof Gone || next.change instanceof Outlined)) {
            applyWaiting();
        } else if (atOutline && waitingBytes > MOST_WAITING_BYTES) {
            settle();
        }
        if (atOutline) {
            waiting.add(next);
            waitingBytes += OVERHEAD + next.length;
        } else {
            apply(next);
        }
    }

    /** Only a repair leaves trees adrift with no outline to follow, and they then stay as they are. */
    void settle() {
        if (atOutline) {
            arrange(Tree.TOPIC);
            arrange(Tree.TIME);
            state.forest.findSessions(state.catalog().all());
        }
        stopDrifting();
        applyWaiting();
    }

    private void applyWaiting() {
        atOutline = false;
        waiting.forEach(this::apply);
        waiting.clear();
        waitingBytes = 0;
    }

    private void apply(Numbered entry) {
        Change change = entry.change;
        state.purges.note(entry.number, change, entry.length);
        if (change instanceof Gone || change instanceof Kept) {
            drift();
        } else if (change instanceof ShapeEnd) {
            stopDrifting();
        }
        state.apply(change);
        if (change instanceof Summarized summary) {
            add(entry.number, summary);
        } else if (change instanceof Outlined outline) {
            add(outline);
        }
    }

    private void add(int entry, Summarized summary) {
        Hierarchy tree = state.tree(summary.tree());
        boolean fits = tree.contains(summary.node()) && tree.fingerprint(summary.node()) == summary.at();
        if (adrift) {
            summaries.put(entry, summary);
        }
        int node = adrift && !fits
                ? Hierarchy.NONE
                : state.summaries(summary.tree()).add(summary);
        if (node == summary.node() && summary.route().length > 0) {
            state.topics().route(node, summary.route());
        }
        if (state.journalled && state.settings().balanced()) {
            summaryEntries(summary.tree()).put(entry, node);
        }
    }

    /** Trees also go adrift if they prove to differ, as after an edit of a link that had retired a memory. */
    private void add(Outlined outline) {
        outlines(Tree.TOPIC).add(outline.topics());
        outlines(Tree.TIME).add(outline.timeline());
        if (!adrift && !(agrees(Tree.TOPIC, outline.topics()) && agrees(Tree.TIME, outline.timeline()))) {
            drift();
        }
        for (int entry : outline.blanked()) {
            summaries.remove(entry);
            summaryEntries.values().forEach(known -> known.remove(entry));
        }
        atOutline = adrift
                && outline.memories() == state.size()
                && outline.leaves() == state.topics().size(Hierarchy.ROOT);
    }

    private boolean agrees(Tree tree, TreeOutline last) {
        return outlines(tree).agrees(state.forest.outline(tree), last);
    }

    private void drift() {
        if (!adrift) {
            adrift = true;
            for (Tree tree : Tree.values()) {
                for (Placed placed : summaryEntries(tree).survey().standing()) {
                    summaries.put(placed.entry(), state.summaries(tree).asChange(placed.node()));
                }
            }
        }
    }

    private void stopDrifting() {
        if (adrift) {
            adrift = false;
            summaries = new Int2ObjectOpenHashMap<>(0);
        }
    }

    private void arrange(Tree tree) {
        Collection<Placed> places;
        try {
            places = outlines(tree).arrange(state.forest.outline(tree));
        } catch (IllegalArgumentException unusable) {
            System.getLogger("dev.larch").log(System.Logger.Level.INFO, "A tree is planted again: " + unusable);
            return;
        }
        state.summaries(tree).rearranged();
        summaryEntries(tree).unplace();
        for (Placed placed : places) {
            Summarized summary = summaries.get(placed.entry());
            if (summary != null && summary.tree() == tree && summary.covered() == placed.covered()) {
                Stamp stamp = new Stamp(placed.lineage(), summary.covered(), summary.size(), summary.until());
                state.summaries(tree).put(placed.node(), stamp, summary.text());
                summaryEntries(tree).put(placed.entry(), placed.node());
            }
        }
    }

    byte[] toBytes() {
        Out out = new Out().count(entries);
        for (Tree tree : Tree.values()) {
            outlines(tree).writeTo(out);
            summaryEntries(tree).writeTo(out);
        }
        return out.toBytes();
    }

    void read(In in) {
        entries = in.count();
        for (Tree tree : Tree.values()) {
            outlines(tree).read(in);
            summaryEntries(tree).read(in);
        }
    }
}
