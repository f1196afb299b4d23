package dev.larch.internal.profile;

import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.Profile;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The changes that pin, dismiss or correct one entry. */
public record ProfileEdit(Scope scope, String id) {
    public ProfileEntry entry() {
        return find().orElseThrow(() -> new NoSuchElementException("The profile has no entry with the id \"" + id
                + "\". It may have been replaced or dismissed; read the profile again."));
    }

    /** The entry that a stored correction makes, even if a later statement keeps it out of the profile. */
    public ProfileEntry corrected(String memoryId) {
        SpaceView state = scope.state();
        return find().or(() -> state.statements().of(state.require(memoryId)).stream()
                        .findFirst()
                        .map(stored -> ProfileEntry.notHolding(id, stored, List.of(stored.version()), state)))
                .orElseGet(this::entry);
    }

    private Optional<ProfileEntry> find() {
        return new ProfileReader(scope)
                .entries().stream().filter(entry -> entry.id().equals(id)).findFirst();
    }

    /** Gives the entry this one of {@link ProfileTags}' marks, in place of any other. */
    public List<Change> mark(String mark) {
        boolean dismissed = scope.state().profile().hasMark(ProfileTags.DISMISSED + id);
        return retag(dismissed ? Set.of() : entry().sources(), List.of(mark + id));
    }

    public List<Change> reset() {
        return retag(marked().isEmpty() ? entry().sources() : Set.of(), List.of());
    }

    private Set<String> marked() {
        Set<String> memories = new TreeSet<>();
        for (String mark : List.of(ProfileTags.PINNED, ProfileTags.DISMISSED)) {
            Map<String, Set<String>> marks = scope.state().profile().marks(mark + id);
            memories.addAll(marks.getOrDefault(mark + id, Set.of()));
        }
        return memories;
    }

    private List<Change> retag(Collection<String> sources, List<String> marks) {
        SpaceView state = scope.state();
        Set<String> memories = marked();
        memories.addAll(sources);
        List<Change> changes = new ArrayList<>();
        for (String memoryId : memories) {
            Memory memory = state.records().memory(state.require(memoryId)).build();
            List<String> tags = new ArrayList<>(memory.tags());
            tags.removeAll(List.of(ProfileTags.PINNED + id, ProfileTags.DISMISSED + id));
            tags.addAll(marks);
            if (!tags.equals(memory.tags())) {
                changes.add(new Tagged(
                        memoryId, memory.toBuilder().tags(tags).build().tags()));
            }
        }
        return changes;
    }

    /** The id that the entry has once it is corrected to this text. */
    public String idAfter(String text) {
        return StoredStatement.idOf(StoredStatement.hash(entry().speaker(), text));
    }

    /** The correction keeps the entry's time, so that it replaces what the entry did, and nothing that came later. */
    public Memory correction(String text) {
        ProfileEntry entry = entry();
        Set<Attribute> attributes = new HashSet<>(entry.labels().attributes());
        attributes.removeIf(attribute -> !entry.keys().contains(attribute.key()));
        Phase phase = entry.labels().phase();
        List<String> tags = ProfileTags.ofCorrection(entry.labels().act(), phase, attributes);
        if (entry.pinned()) {
            tags.add(ProfileTags.PINNED + idAfter(text));
        }
        Memory source = scope.state().records().memory(entry.last()).build();
        boolean instructs = entry.labels().act() == Act.INSTRUCTION && entry.kind() == Profile.Kind.INSTRUCTION;
        return Memory.builder()
                .text(text)
                .speaker(source.speaker())
                .time(source.time())
                .metadata(source.metadata().containsKey("chat.role") ? Map.of("chat.role", "user") : Map.of())
                .expires(source.expires().orElse(null))
                .kind(instructs ? Memory.Kind.PROCEDURAL : Memory.Kind.SEMANTIC)
                .tags(tags)
                .links(List.of(Link.of(Link.FORGOTTEN_WITH, source.id())))
                .build();
    }
}
