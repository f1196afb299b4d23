package dev.larch.internal.state;

import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Personalized;
import dev.larch.internal.entry.Change.Profiled;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.entry.WrittenFact;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.eclipse.collections.api.multimap.set.MutableSetMultimap;
import org.eclipse.collections.impl.multimap.set.UnifiedSetMultimap;

/** What a profile has beside the statements: the user's settings, their pins and dismissals, and a model's facts. */
public final class ProfileState {
    private final Catalog catalog;
    private Personalized settings = new Personalized("", "");

    /** Sorted, since a fact's id starts with that of the statement that it rewrites. */
    private final NavigableMap<String, Set<String>> idsByMark = new TreeMap<>();

    private final Map<String, List<String>> marksById = new HashMap<>();

    /** Each fact stands under the last of its sources. */
    private final NavigableMap<Version, List<WrittenFact>> facts = new TreeMap<>(Version::compare);

    private final MutableSetMultimap<String, Version> factsBySource = new UnifiedSetMultimap<>();
    private int unreadFrom;

    ProfileState(Catalog catalog) {
        this.catalog = catalog;
    }

    void apply(Personalized change) {
        settings = change;
    }

    void apply(Profiled change) {
        Version last = catalog.latest(change.lastRead().id());
        if (last != null) {
            unreadFrom = Math.max(unreadFrom, last.asOf(change.lastRead().version()).slot + 1);
        }
        for (WrittenFact fact : change.facts()) {
            List<Version> sources = sources(fact);
            if (sources.size() == fact.sources().size()) {
                Version place = Collections.max(sources, Version::compare);
                facts.computeIfAbsent(place, unused -> new ArrayList<>()).add(fact);
                sources.forEach(source -> factsBySource.put(source.id, place));
            }
        }
    }

    void readUpTo(int slot) {
        unreadFrom = Math.max(unreadFrom, slot);
    }

    /** The versions that a fact was written from, without any that are gone. */
    public List<Version> sources(WrittenFact fact) {
        return fact.sources().stream()
                .flatMap(source ->
                        catalog.versions(source.id()).stream().filter(version -> version.number == source.version()))
                .toList();
    }

    /** Takes the marks from the tags of a memory's latest version. */
    void tag(String id, List<String> tags) {
        for (String mark : marksById.getOrDefault(id, List.of())) {
            idsByMark.computeIfPresent(mark, (unused, ids) -> ids.remove(id) && ids.isEmpty() ? null : ids);
        }
        marksById.remove(id);
        for (String tag : tags) {
            if (ProfileTags.isMark(tag)) {
                marksById.computeIfAbsent(id, unused -> new ArrayList<>()).add(tag);
                idsByMark.computeIfAbsent(tag, unused -> new TreeSet<>()).add(id);
            }
        }
    }

    void remove(String id) {
        tag(id, List.of());
        for (Version place : factsBySource.removeAll(id)) {
            facts.computeIfPresent(place, (unused, written) -> {
                written.removeIf(fact ->
                        fact.sources().stream().anyMatch(source -> source.id().equals(id)));
                return written.isEmpty() ? null : written;
            });
        }
    }

    public Personalized settings() {
        return settings;
    }

    public Optional<ZoneId> zone() {
        return settings.zone().isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(settings.zone()));
    }

    /** The marks that start so, each with the ids of the memories that carry it. */
    public Map<String, Set<String>> marks(String start) {
        return Collections.unmodifiableMap(idsByMark.subMap(start, start + Character.MAX_VALUE));
    }

    public boolean hasMark(String mark) {
        return idsByMark.containsKey(mark);
    }

    public boolean isDismissed(StoredStatement stored) {
        return !idsByMark.isEmpty()
                && !marks(ProfileTags.DISMISSED + stored.id()).isEmpty();
    }

    /** A model's facts under their last sources, newest first. */
    public Collection<Map.Entry<Version, List<WrittenFact>>> newestFacts() {
        return Collections.unmodifiableMap(facts.descendingMap()).entrySet();
    }

    public List<WrittenFact> facts(Version place) {
        return Collections.unmodifiableList(facts.getOrDefault(place, List.of()));
    }

    /** The first slot that no profiler has read. */
    public int unreadFrom() {
        return unreadFrom;
    }

    /** Changes that would make this state, after the memories have come. The marks come with their tags. */
    public List<Change> asChanges() {
        List<Change> changes = new ArrayList<>();
        if (!settings.zone().isEmpty() || !settings.user().isEmpty()) {
            changes.add(settings);
        }
        facts.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> entry.getKey().slot))
                .forEach(entry -> changes.add(new Profiled(source(entry.getKey()), List.copyOf(entry.getValue()))));
        for (int slot = unreadFrom - 1; slot >= 0; slot--) {
            Version last = catalog.at(slot);
            if (last != null) {
                changes.add(new Profiled(source(last), List.of()));
                break;
            }
        }
        return changes;
    }

    public static WrittenFact.Source source(Version version) {
        return new WrittenFact.Source(version.id, version.number);
    }

    byte[] marksAsBytes() {
        Out out = new Out();
        return out.list(marksById.entrySet(), marks -> out.text(marks.getKey()).list(marks.getValue(), out::text))
                .toBytes();
    }

    void readMarks(In in) {
        for (int left = in.count(); left > 0; left--) {
            tag(in.text(), in.list(in::text));
        }
    }
}
