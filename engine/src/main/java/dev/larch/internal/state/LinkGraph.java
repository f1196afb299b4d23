package dev.larch.internal.state;

import dev.larch.Link;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.LinkKey;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.multimap.set.MutableSetMultimap;
import org.eclipse.collections.impl.multimap.set.UnifiedSetMultimap;
import org.jspecify.annotations.Nullable;

/** Links between memories, from both ends. Finding, adding or removing one costs the same however many there are. */
public final class LinkGraph {
    private final Map<String, Map<LinkKey, Link>> outgoing = new LinkedHashMap<>();

    /** For each target, its sources by the link's type. */
    private final Map<String, MutableSetMultimap<String, String>> incoming = new HashMap<>();

    /** A link keeps the place of the one with its key. */
    void put(String id, Link link) {
        outgoing.computeIfAbsent(id, unused -> new LinkedHashMap<>()).put(new LinkKey(link), link);
        incoming.computeIfAbsent(link.target(), unused -> new UnifiedSetMultimap<>())
                .put(link.type(), id);
    }

    void remove(String id, LinkKey key) {
        outgoing.computeIfPresent(id, (unused, links) -> links.remove(key) != null && links.isEmpty() ? null : links);
        incoming.computeIfPresent(
                key.target(),
                (unused, sources) -> sources.remove(key.type(), id) && sources.isEmpty() ? null : sources);
    }

    /** Removes the links from a memory and those to it. */
    void remove(String id) {
        keys(id).forEach(key -> remove(id, key));
        MutableSetMultimap<String, String> sources = incoming.remove(id);
        if (sources != null) {
            sources.forEachKeyValue((type, source) -> remove(source, new LinkKey(type, id)));
        }
    }

    List<LinkKey> keys(String id) {
        return List.copyOf(outgoing.getOrDefault(id, Map.of()).keySet());
    }

    /** A view of a memory's links, in the order in which they were made. */
    public Collection<Link> from(String id) {
        Map<LinkKey, Link> links = outgoing.get(id);
        return links == null ? List.of() : Collections.unmodifiableCollection(links.values());
    }

    public @Nullable Link find(String id, String type, String target) {
        // Most spaces have no links, and hashing an id is a cache miss.
        Map<LinkKey, Link> links = outgoing.isEmpty() ? null : outgoing.get(id);
        return links == null ? null : links.get(new LinkKey(type, target));
    }

    /** The ids of the memories that have a link of a type to this one. */
    public Collection<String> sources(String type, String target) {
        MutableSetMultimap<String, String> sources = incoming.get(target);
        return sources != null && sources.containsKey(type) ? sources.get(type) : List.of();
    }

    List<Linked> asChanges() {
        return outgoing.keySet().stream()
                .map(id -> new Linked(id, List.copyOf(from(id))))
                .toList();
    }
}
