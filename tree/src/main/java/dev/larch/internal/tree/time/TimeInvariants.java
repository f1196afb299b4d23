package dev.larch.internal.tree.time;

import static dev.larch.internal.tree.Hierarchy.NONE;

import dev.larch.internal.tree.time.TimeNodes.Inner;
import java.util.ArrayList;
import java.util.List;

/** One check of everything that a time tree promises. */
record TimeInvariants(TimeNodes nodes, int fanOut) {
    List<String> broken(int[] innerNodes) {
        List<String> faults = new ArrayList<>();
        for (int id : innerNodes) {
            Inner node = nodes.get(id);
            int most = node.level.isPeriod() ? Math.max(fanOut, Periods.MOST_PARTS) : fanOut;
            int size = 0;
            long fingerprint = 0;
            int previous = NONE;
            for (int child : node.children) {
                size += nodes.size(child);
                fingerprint += nodes.fingerprint(child);
                if (nodes.parent(child) != id || nodes.size(child) == 0) {
                    faults.add("time node " + id + " has a child that is empty or not its own");
                } else if (previous != NONE && !nodes.before(lastItem(previous), child)) {
                    faults.add("time node " + id + " has children out of order");
                }
                previous = child;
            }
            if (size != node.size || fingerprint != node.fingerprint || node.children.size() > most) {
                faults.add("time node " + id + " has wrong totals or too many children");
            }
        }
        return faults;
    }

    private int lastItem(int node) {
        while (node < 0 && nodes.get(node).level != TimeLevel.SESSION) {
            node = nodes.get(node).children.topInt();
        }
        return node;
    }
}
