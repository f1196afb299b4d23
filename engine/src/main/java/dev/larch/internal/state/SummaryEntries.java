package dev.larch.internal.state;

import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.entry.TreeOutline.Placed;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntRBTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;

/**
 * The journal's entries that hold a model's summaries of one tree. Nobody knows what a summary quotes once it no longer
 * stands, so each redaction blanks all of those.
 */
final class SummaryEntries {
    /**
     * @param standing the newest first
     * @param fallen replaced, fallen or never placed
     */
    record Survey(List<Placed> standing, IntList fallen) {}

    private final SummaryTable prose;

    /** The node that each entry was put on, or {@link Hierarchy#NONE}; the newest entry first. */
    private final Int2IntSortedMap nodes = new Int2IntRBTreeMap((a, b) -> Integer.compare(b, a));

    SummaryEntries(SummaryTable prose) {
        this.prose = prose;
    }

    void put(int entry, int node) {
        nodes.put(entry, node);
    }

    void remove(int entry) {
        nodes.remove(entry);
    }

    /** Takes every entry off its node. */
    void unplace() {
        nodes.int2IntEntrySet().forEach(entry -> entry.setValue(Hierarchy.NONE));
    }

    Survey survey() {
        Survey survey = new Survey(new ArrayList<>(), new IntArrayList());
        IntSet taken = new IntOpenHashSet();
        for (Int2IntMap.Entry entry : nodes.int2IntEntrySet()) {
            int node = entry.getIntValue();
            Stamp stamp = prose.stamps().find(node);
            if (stamp != null && prose.stands(node, stamp) && taken.add(node)) {
                survey.standing.add(new Placed(node, stamp.lineage(), stamp.fingerprint(), entry.getIntKey()));
            } else {
                survey.fallen.add(entry.getIntKey());
            }
        }
        return survey;
    }

    void writeTo(Out out) {
        out.list(nodes.int2IntEntrySet(), entry -> out.count(entry.getIntKey()).count(~entry.getIntValue()));
    }

    void read(In in) {
        for (int left = in.count(); left > 0; left--) {
            nodes.put(in.count(), ~in.count());
        }
    }
}
