package dev.larch.internal.write;

import dev.larch.Link;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.Annotations;
import dev.larch.internal.state.SpaceView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.ToIntFunction;

/** The links that one write changes. Prerequisites and replacements never form a cycle. */
public final class LinkDraft {
    private final Annotations stored;
    private final ToIntFunction<String> latestNumber;
    private final Map<String, List<Link>> changed = new LinkedHashMap<>();
    private final Set<String> newTargets = new HashSet<>();

    /** {@code latestNumber} gives a memory's latest version, or 0 for an unknown id. */
    LinkDraft(Annotations stored, ToIntFunction<String> latestNumber) {
        this.stored = stored;
        this.latestNumber = latestNumber;
    }

    List<Link> of(String id) {
        List<Link> drafted = changed.get(id);
        return drafted != null ? drafted : stored.links(id);
    }

    List<Linked> changes() {
        return changed.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(stored.links(entry.getKey())))
                .map(entry -> new Linked(entry.getKey(), List.copyOf(entry.getValue())))
                .toList();
    }

    /** Links to the target as it is now, in place of any link of this type to it. */
    public Link link(String id, String type, String target) {
        require(id);
        Link link = Link.of(type, target, require(target));
        put(id, link);
        return link;
    }

    public Link unlink(String id, String type, String target) {
        require(id);
        int index = indexOf(id, type, target);
        if (index < 0) {
            throw new NoSuchElementException(
                    "The memory \"" + id + "\" has no " + type + " link to \"" + target + "\".");
        }
        return editable(id).remove(index);
    }

    /** Adds a link that came with a memory, unless the memory has it already. */
    void add(String id, Link link) {
        if (indexOf(id, link.type(), link.target()) < 0) {
            link(id, link.type(), link.target());
        }
    }

    /** As {@link #add}, but the target may be yet to come, and keeps the version that the export recorded. */
    boolean addImported(String id, Link link) {
        if (indexOf(id, link.type(), link.target()) >= 0) {
            return false;
        }
        int version =
                link.targetVersion() > 0 ? link.targetVersion() : Math.max(1, latestNumber.applyAsInt(link.target()));
        put(id, Link.of(link.type(), link.target(), version));
        return true;
    }

    /** A step that is written again was written in view of its prerequisites as they are. */
    void acceptPrerequisites(String id) {
        for (Link link : List.copyOf(of(id))) {
            if (link.type().equals(Link.DEPENDS_ON) && latestNumber.applyAsInt(link.target()) > link.targetVersion()) {
                link(id, link.type(), link.target());
            }
        }
    }

    private void put(String id, Link link) {
        int index = indexOf(id, link.type(), link.target());
        if (index >= 0) {
            editable(id).set(index, link);
            return;
        }
        if (id.equals(link.target())) {
            throw new IllegalArgumentException("The memory \"" + id + "\" cannot be linked to itself.");
        }
        if ((link.type().equals(Link.DEPENDS_ON) || link.type().equals(Link.REPLACES)) && leadsBack(link, id)) {
            throw new IllegalArgumentException(
                    "A " + link.type() + " link from \"" + id + "\" to \"" + link.target() + "\" would close a cycle.");
        }
        Limits.range("number of links", of(id).size() + 1, 0, Limits.LINKS);
        editable(id).add(link);
        newTargets.add(link.target());
    }

    private boolean leadsBack(Link first, String id) {
        if (!newTargets.contains(id) && stored.sources(id).isEmpty()) {
            return false;
        }
        Set<String> seen = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(List.of(first.target()));
        while (!pending.isEmpty() && !seen.contains(id)) {
            for (Link link : of(pending.pop())) {
                if (link.type().equals(first.type()) && seen.add(link.target())) {
                    pending.push(link.target());
                }
            }
        }
        return seen.contains(id);
    }

    private int indexOf(String id, String type, String target) {
        List<Link> links = of(id);
        for (int i = 0; i < links.size(); i++) {
            if (links.get(i).target().equals(target) && links.get(i).type().equals(type)) {
                return i;
            }
        }
        return -1;
    }

    private List<Link> editable(String id) {
        return changed.computeIfAbsent(id, unused -> new ArrayList<>(stored.links(id)));
    }

    private int require(String id) {
        int number = latestNumber.applyAsInt(id);
        if (number == 0) {
            throw SpaceView.unknown(id);
        }
        return number;
    }
}
