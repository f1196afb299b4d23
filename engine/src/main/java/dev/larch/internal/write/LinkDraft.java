package dev.larch.internal.write;

import dev.larch.Link;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Relinked;
import dev.larch.internal.entry.LinkKey;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.LinkGraph;
import dev.larch.internal.state.SpaceView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.eclipse.collections.impl.multimap.list.FastListMultimap;
import org.jspecify.annotations.Nullable;

/** The links that one write changes. Prerequisites and replacements never form a cycle. */
public final class LinkDraft {
    private final LinkGraph stored;
    private final ToIntFunction<String> latestNumber;
    private final Map<String, Map<LinkKey, Link>> drafted = new LinkedHashMap<>();
    private final MutableListMultimap<LinkKey, String> newSources = new FastListMultimap<>();
    private final MutableBag<String> newLinks = new HashBag<>();
    private final List<Relinked> removals = new ArrayList<>();

    /** {@code latestNumber} gives a memory's latest version, or 0 for an unknown id. */
    LinkDraft(LinkGraph stored, ToIntFunction<String> latestNumber) {
        this.stored = stored;
        this.latestNumber = latestNumber;
    }

    List<Link> of(String id) {
        Map<LinkKey, Link> links = new LinkedHashMap<>();
        stored.from(id).forEach(link -> links.put(new LinkKey(link), link));
        links.putAll(drafted(id));
        return List.copyOf(links.values());
    }

    /** Only what changes is journalled. A memory's first links are its whole list, which every release reads. */
    List<Change> changes() {
        List<Change> changes = new ArrayList<>();
        drafted.forEach((id, links) -> changes.add(
                stored.from(id).isEmpty()
                        ? new Linked(id, List.copyOf(links.values()))
                        : new Relinked(id, List.of(), List.copyOf(links.values()))));
        changes.addAll(removals);
        return changes;
    }

    /** Links to the target as it is now, in place of any link of this type to it. */
    public Link link(String id, String type, String target) {
        require(id);
        Link link = Link.of(type, target, require(target));
        put(id, link);
        return link;
    }

    /** Takes a link away, after all else that this write does. */
    public Link unlink(String id, String type, String target) {
        require(id);
        Link link = find(id, type, target);
        if (link == null) {
            throw new NoSuchElementException(
                    "The memory \"" + id + "\" has no " + type + " link to \"" + target + "\".");
        }
        removals.add(new Relinked(id, List.of(new LinkKey(link)), List.of()));
        return link;
    }

    /** Adds a link that came with a memory, unless the memory has it already. */
    void add(String id, Link link) {
        if (find(id, link.type(), link.target()) == null) {
            link(id, link.type(), link.target());
        }
    }

    /** As {@link #add}, but the target may be yet to come, and keeps the version that the export recorded. */
    boolean addImported(String id, Link link) {
        if (find(id, link.type(), link.target()) != null) {
            return false;
        }
        int version =
                link.targetVersion() > 0 ? link.targetVersion() : Math.max(1, latestNumber.applyAsInt(link.target()));
        put(id, Link.of(link.type(), link.target(), version));
        return true;
    }

    /** A step that is written again was written in view of its prerequisites as they are. */
    void acceptPrerequisites(String id) {
        for (Link link : of(id)) {
            if (link.type().equals(Link.DEPENDS_ON) && latestNumber.applyAsInt(link.target()) > link.targetVersion()) {
                link(id, link.type(), link.target());
            }
        }
    }

    private void put(String id, Link link) {
        Link before = find(id, link.type(), link.target());
        if (before == null) {
            requireNoCycle(id, link.type(), link.target());
            Limits.range("number of links", stored.from(id).size() + newLinks.addOccurrences(id, 1), 0, Limits.LINKS);
            newSources.put(new LinkKey(link), id);
        }
        if (!link.equals(before)) {
            drafted.computeIfAbsent(id, unused -> new LinkedHashMap<>()).put(new LinkKey(link), link);
        }
    }

    private void requireNoCycle(String id, String type, String target) {
        if (id.equals(target)) {
            throw new IllegalArgumentException("The memory \"" + id + "\" cannot be linked to itself.");
        }
        if ((type.equals(Link.DEPENDS_ON) || type.equals(Link.REPLACES))
                && PathSearch.exists(target, id, from -> targets(type, from), to -> sources(type, to))) {
            throw new IllegalArgumentException(
                    "A " + type + " link from \"" + id + "\" to \"" + target + "\" would close a cycle.");
        }
    }

    private Stream<String> targets(String type, String id) {
        return Stream.concat(stored.from(id).stream(), drafted(id).values().stream())
                .filter(link -> link.type().equals(type))
                .map(Link::target);
    }

    private Stream<String> sources(String type, String id) {
        return Stream.concat(stored.sources(type, id).stream(), newSources.get(new LinkKey(type, id)).stream());
    }

    private @Nullable Link find(String id, String type, String target) {
        Link link = drafted(id).get(new LinkKey(type, target));
        return link != null ? link : stored.find(id, type, target);
    }

    private Map<LinkKey, Link> drafted(String id) {
        return drafted.getOrDefault(id, Map.of());
    }

    private int require(String id) {
        int number = latestNumber.applyAsInt(id);
        if (number == 0) {
            throw SpaceView.unknown(id);
        }
        return number;
    }
}
