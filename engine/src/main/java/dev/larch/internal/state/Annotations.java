package dev.larch.internal.state;

import dev.larch.Feedback;
import dev.larch.Link;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Queued;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.multimap.set.MutableSetMultimap;
import org.eclipse.collections.impl.multimap.set.UnifiedSetMultimap;

/** Memories' links, feedback and places in the background's queues. Few memories have any, so all stay on the heap. */
public final class Annotations {
    private final Map<String, List<Link>> links = new LinkedHashMap<>();
    private final MutableSetMultimap<String, String> sources = new UnifiedSetMultimap<>();
    private final Map<String, List<FedBack>> feedback = new LinkedHashMap<>();
    private final Map<String, Map<String, Queued>> queues = new LinkedHashMap<>();

    void queue(Queued entry) {
        Map<String, Queued> queue = queues.computeIfAbsent(entry.task(), task -> new LinkedHashMap<>());
        queue.remove(entry.id());
        if (entry.triesLeft() > 0) {
            queue.put(entry.id(), entry);
        }
    }

    /** The first so many memories that wait for a task. */
    public List<Queued> queued(String task, int most) {
        return queues.getOrDefault(task, Map.of()).values().stream().limit(most).toList();
    }

    void link(String id, List<Link> replacement) {
        links(id).forEach(link -> sources.remove(link.target(), id));
        replacement.forEach(link -> sources.put(link.target(), id));
        if (replacement.isEmpty()) {
            links.remove(id);
        } else {
            links.put(id, List.copyOf(replacement));
        }
    }

    void add(FedBack given) {
        feedback.computeIfAbsent(given.id(), id -> new ArrayList<>()).add(given);
    }

    void remove(String id) {
        link(id, List.of());
        for (String source : List.copyOf(sources(id))) {
            link(
                    source,
                    links(source).stream()
                            .filter(link -> !link.target().equals(id))
                            .toList());
        }
        feedback.remove(id);
        queues.values().forEach(queue -> queue.remove(id));
    }

    public List<Link> links(String id) {
        return links.getOrDefault(id, List.of());
    }

    public boolean linked(String id, String type, String target) {
        return links(id).stream()
                .anyMatch(link -> link.type().equals(type) && link.target().equals(target));
    }

    /** The ids of the memories that have a link to this one. */
    public Collection<String> sources(String id) {
        return sources.containsKey(id) ? sources.get(id) : List.of();
    }

    public List<Feedback> feedback(String id) {
        List<FedBack> given = feedback.get(id);
        return given == null ? List.of() : given.stream().map(FedBack::feedback).toList();
    }

    /** All feedback, memory by memory. */
    public Collection<List<FedBack>> allFeedback() {
        return feedback.values();
    }

    /** Changes that would make these annotations. */
    public List<Change> asChanges() {
        List<Change> changes = new ArrayList<>();
        links.forEach((id, outgoing) -> changes.add(new Linked(id, outgoing)));
        feedback.values().forEach(changes::addAll);
        queues.values().forEach(queue -> changes.addAll(queue.values()));
        return changes;
    }
}
