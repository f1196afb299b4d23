package dev.larch.internal.write;

import dev.larch.Feedback;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.entry.Leaf;
import dev.larch.internal.entry.Units;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.TopicTree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changes of one write, with a view of the space as it would be after them. */
public final class Draft {
    private static final char[] ID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz".toCharArray();
    private static final int ID_LENGTH = 12;

    private final SpaceView state;
    private final Vectors vectors;
    private final Instant now;
    private final List<Change> changes = new ArrayList<>();
    private final Map<String, List<Memory>> added = new LinkedHashMap<>();
    private final Map<String, List<String>> tags = new HashMap<>();
    private final Map<String, Set<Feedback>> feedback = new HashMap<>();
    private final Map<String, Memory> holders = new HashMap<>();
    private final Map<String, List<Memory>> histories = new HashMap<>();
    private final LinkDraft links;
    private int newLeaves;

    public Draft(SpaceView state, Vectors vectors, Instant now) {
        this.state = state;
        this.vectors = vectors;
        this.now = now;
        this.links = new LinkDraft(state.annotations().links(), this::latestNumber);
    }

    public List<Change> changes() {
        List<Change> all = new ArrayList<>(changes);
        all.addAll(links.changes());
        return all;
    }

    /** The ids of the memories that get a new version. */
    public List<String> addedIds() {
        return List.copyOf(added.keySet());
    }

    /** See {@link dev.larch.MemorySpace#rememberAll}. Links come last, so that they can point anywhere in the batch. */
    public List<Memory> remember(List<Memory> memories) {
        List<Memory> stored = new ArrayList<>();
        for (Memory memory : memories) {
            String id = idFor(memory);
            Memory latest = latestNumber(id) == 0 ? null : version(id, latestNumber(id));
            Memory kept = latest != null && sameContent(latest, memory)
                    ? latest
                    : add(id, latest == null ? memory : Corrections.nextVersion(state, latest, memory, now));
            annotate(id, memory);
            stored.add(kept);
        }
        for (int i = 0; i < stored.size(); i++) {
            String id = stored.get(i).id();
            memories.get(i).links().forEach(link -> links.add(id, link));
            if (added.containsKey(id)) {
                links.acceptPrerequisites(id);
            }
        }
        return stored.stream().map(this::annotated).toList();
    }

    /** See {@link dev.larch.MemorySpace#importAll}. */
    public int importAll(List<Memory> memories) {
        List<String> ids = new ArrayList<>();
        BitSet changed = new BitSet();
        for (Memory memory : memories) {
            int before = changes.size();
            String id = idFor(memory);
            if (importVersions(id, memory)) {
                addTags(id, memory.tags());
            }
            addFeedback(id, memory.feedback());
            changed.set(ids.size(), changes.size() > before);
            ids.add(id);
        }
        for (int i = 0; i < ids.size(); i++) {
            for (Link link : memories.get(i).links()) {
                changed.set(i, links.addImported(ids.get(i), link) || changed.get(i));
            }
        }
        return changed.cardinality();
    }

    /**
     * A stored version answers for one given version only, since a history may return to an earlier content. Once one
     * is new, so are all after it, or an earlier version would end up as the latest.
     *
     * @return whether the given memory is now the latest version
     */
    private boolean importVersions(String id, Memory memory) {
        List<Memory> unmatched = new ArrayList<>(histories.computeIfAbsent(
                id,
                unread -> state.catalog().versions(id).stream()
                        .map(stored -> state.records().memory(stored).build())
                        .toList()));
        unmatched.addAll(added.getOrDefault(id, List.of()));
        int number = 0;
        for (Memory given :
                Stream.concat(memory.history().stream(), Stream.of(memory)).toList()) {
            Optional<Memory> match = unmatched.stream()
                    .filter(stored -> sameContent(stored, given))
                    .findFirst();
            match.ifPresentOrElse(unmatched::remove, unmatched::clear);
            number = match.orElseGet(() -> add(id, given)).version();
        }
        return number == latestNumber(id);
    }

    /** See {@link dev.larch.MemorySpace#restore}. */
    public Memory restore(String id, int number) {
        Version latest = state.require(id);
        if (number < 1 || number > latest.number) {
            throw new NoSuchElementException(
                    "The memory \"" + id + "\" has no version " + number + "; its latest is " + latest.number + ".");
        }
        Memory earlier = version(id, number);
        Instant expires = earlier.expires().filter(now::isBefore).orElse(null);
        return annotated(add(id, earlier.toBuilder().time(now).expires(expires).build()));
    }

    public Memory feedback(String id, Feedback.Type type, String query, float[] vector, float[] shares) {
        state.require(id);
        changes.add(new FedBack(id, Feedback.of(type, query, now), vector, shares));
        return version(id, latestNumber(id));
    }

    public Memory correct(String query, String correction) {
        Feedback cause = Feedback.of(Feedback.Type.CORRECTION, query, now);
        Memory rule = Memory.builder()
                .text(correction)
                .kind(Memory.Kind.PROCEDURAL)
                .feedback(List.of(cause))
                .build();
        return remember(List.of(rule)).get(0);
    }

    /** Adds changes that were worked out from the state. */
    public void include(List<Change> more) {
        changes.addAll(more);
    }

    public SpaceView state() {
        return state;
    }

    public LinkDraft links() {
        return links;
    }

    /** A keyed memory that is older than the key's holder must not retire it, so it gets an id of its own. */
    private String idFor(Memory memory) {
        if (!memory.id().isEmpty()) {
            return memory.id();
        }
        Memory holder = memory.key().isEmpty() ? null : holder(memory.key());
        if (holder != null && !(memory.hasTime() ? memory.time() : now).isBefore(holder.time())) {
            return holder.id();
        }
        char[] letters = new char[ID_LENGTH];
        for (int i = 0; i < ID_LENGTH; i++) {
            letters[i] = ID_LETTERS[ThreadLocalRandom.current().nextInt(ID_LETTERS.length)];
        }
        String id = new String(letters);
        return latestNumber(id) == 0 ? id : idFor(memory);
    }

    private @Nullable Memory holder(String key) {
        Memory drafted = holders.get(key);
        Version stored = state.retirement().holder(key);
        Memory holder = stored == null || (drafted != null && Units.micros(drafted.time()) >= stored.time)
                ? drafted
                : version(stored.id, stored.number);
        return holder != null && holder.version() == latestNumber(holder.id()) ? holder : null;
    }

    private Memory add(String id, Memory given) {
        Memory memory = bare(given)
                .id(id)
                .version(latestNumber(id) + 1)
                .time(given.hasTime() ? given.time() : now)
                .tags(given.tags())
                .build();
        List<Leaf> leaves = vectors.leaves(memory);
        newLeaves += leaves.size();
        Limits.range(
                "space's number of leaves", state.topics().size(Hierarchy.ROOT) + newLeaves, 0, TopicTree.MAX_LEAVES);
        changes.add(new Remembered(memory, leaves));
        added.computeIfAbsent(id, unused -> new ArrayList<>()).add(memory);
        tags.remove(id);
        if (!memory.key().isEmpty()) {
            holders.merge(memory.key(), memory, (held, next) -> next.time().isBefore(held.time()) ? held : next);
        }
        return memory;
    }

    private void annotate(String id, Memory given) {
        addTags(id, given.tags());
        addFeedback(id, given.feedback());
    }

    private void addTags(String id, List<String> more) {
        if (more.isEmpty()) {
            return;
        }
        Memory latest = version(id, latestNumber(id));
        Set<String> union = new LinkedHashSet<>(tags.getOrDefault(id, latest.tags()));
        if (union.addAll(more)) {
            List<String> checked = latest.toBuilder().tags(union).build().tags();
            tags.put(id, checked);
            changes.add(new Tagged(id, checked));
        }
    }

    /** Only what was known before is passed over: an export may hold the same feedback twice, given in one instant. */
    private void addFeedback(String id, List<Feedback> more) {
        if (more.isEmpty()) {
            return;
        }
        Set<Feedback> known = feedback.computeIfAbsent(
                id, unused -> new LinkedHashSet<>(state.annotations().feedback(id)));
        more.stream()
                .filter(given -> !known.contains(given))
                .forEach(given -> changes.add(new FedBack(id, given, vectors.query(given.query()))));
        known.addAll(more);
    }

    private Memory annotated(Memory memory) {
        String id = memory.id();
        Set<Feedback> drafted = feedback.get(id);
        return memory.toBuilder()
                .tags(tags.getOrDefault(id, memory.tags()))
                .links(links.of(id))
                .feedback(drafted != null ? drafted : state.annotations().feedback(id))
                .build();
    }

    private int latestNumber(String id) {
        List<Memory> drafted = added.get(id);
        if (drafted != null) {
            return drafted.get(drafted.size() - 1).version();
        }
        Version stored = state.catalog().latest(id);
        return stored == null ? 0 : stored.number;
    }

    /** A repair can leave a gap in the numbers; the next version then stands in. */
    private Memory version(String id, int number) {
        List<Memory> drafted = added.get(id);
        if (drafted != null && number >= drafted.get(0).version()) {
            return drafted.get(number - drafted.get(0).version());
        }
        return state.records().memory(state.require(id).asOf(number)).build();
    }

    /** A time that the caller left out is not content. */
    private static boolean sameContent(Memory stored, Memory given) {
        return stored.text().equals(given.text())
                && (!given.hasTime() || given.time().equals(stored.time()))
                && bare(stored).time(null).build().equals(bare(given).time(null).build());
    }

    private static Memory.Builder bare(Memory memory) {
        return memory.toBuilder()
                .id("")
                .version(1)
                .tags(List.of())
                .links(List.of())
                .feedback(List.of())
                .history(List.of());
    }
}
