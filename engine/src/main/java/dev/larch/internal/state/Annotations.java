package dev.larch.internal.state;

import dev.larch.Feedback;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Queued;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Memories' links, feedback and places in the background's queues. Few memories have any, so all stay on the heap. */
public final class Annotations {
    private final LinkGraph links = new LinkGraph();
    private final FeedbackIndex feedback = new FeedbackIndex();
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

    void add(FedBack given) {
        feedback.add(given);
    }

    void remove(String id) {
        links.remove(id);
        feedback.remove(id);
        queues.values().forEach(queue -> queue.remove(id));
    }

    public LinkGraph links() {
        return links;
    }

    public boolean linked(String id, String type, String target) {
        return links.find(id, type, target) != null;
    }

    public List<Feedback> feedback(String id) {
        return feedback.of(id);
    }

    public FeedbackIndex feedback() {
        return feedback;
    }

    /** Changes that would make these annotations. */
    public List<Change> asChanges() {
        List<Change> changes = new ArrayList<>(links.asChanges());
        feedback.all().forEach(changes::add);
        queues.values().forEach(queue -> changes.addAll(queue.values()));
        return changes;
    }
}
