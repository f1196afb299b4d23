package dev.larch.internal.state;

import dev.larch.Link;
import dev.larch.internal.entry.Change.Relinked;
import dev.larch.internal.entry.LinkKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which versions no longer hold: those with a later version, a later holder of their key, or a replacement. */
public final class Retirement {
    private static final long PRESENT = Long.MAX_VALUE;

    private final Catalog catalog;
    private final Annotations annotations;
    private final Map<String, NavigableSet<Version>> byKey = new HashMap<>();
    private final NavigableSet<Version> retiredMemories = new TreeSet<>(Version::compare);
    private int retired;

    Retirement(Catalog catalog, Annotations annotations) {
        this.catalog = catalog;
        this.annotations = annotations;
    }

    void add(Version version) {
        if (!version.key.isEmpty()) {
            byKey.computeIfAbsent(version.key, key -> new TreeSet<>(Version::compareAsFirstSaid))
                    .add(version);
        }
    }

    void remove(Version version) {
        byKey.computeIfPresent(
                version.key, (key, holders) -> holders.remove(version) && holders.isEmpty() ? null : holders);
        retired -= version.retired ? 1 : 0;
        retiredMemories.remove(version);
    }

    /** Runs a change to one memory, which may give it a key, and reports each version that it retires or brings back. */
    void around(String id, String newKey, Runnable change, Consumer<Version> flipped) {
        Version before = catalog.latest(id);
        List<String> keys = List.of(newKey, before == null ? "" : before.key);
        List<@Nullable Version> affected = affected(id, keys);
        change.run();
        affected.addAll(affected(id, keys));
        review(affected, flipped);
    }

    /** Reports each version that a change of links has retired or brought back. */
    void after(Relinked change, Consumer<Version> flipped) {
        review(
                replacedBy(Stream.concat(
                        change.removed().stream(), change.put().stream().map(LinkKey::new))),
                flipped);
    }

    private List<@Nullable Version> replacedBy(Stream<LinkKey> links) {
        List<@Nullable Version> targets = new ArrayList<>();
        links.filter(link -> link.type().equals(Link.REPLACES))
                .forEach(link -> targets.add(catalog.latest(link.target())));
        return targets;
    }

    private void review(List<@Nullable Version> affected, Consumer<Version> flipped) {
        for (Version version : affected) {
            if (version != null && catalog.at(version.slot) != null && review(version)) {
                flipped.accept(version);
            }
        }
    }

    private List<@Nullable Version> affected(String id, List<String> keys) {
        List<@Nullable Version> affected = new ArrayList<>();
        affected.add(catalog.latest(id));
        keys.forEach(key -> affected.add(holder(key)));
        if (!annotations.links().from(id).isEmpty()) {
            affected.addAll(replacedBy(annotations.links().keys(id).stream()));
        }
        return affected;
    }

    /** Brings a version's flag up to date, and says whether it changed. */
    boolean review(Version version) {
        boolean was = version.retired;
        version.retired = decide(version, PRESENT);
        if (version.retired && version.later() == null) {
            retiredMemories.add(version);
        } else if (was) {
            retiredMemories.remove(version);
        }
        retired += Boolean.compare(version.retired, was);
        return version.retired != was;
    }

    /** The latest versions that are retired, in time order. */
    public Set<Version> retiredMemories() {
        return Collections.unmodifiableSet(retiredMemories);
    }

    /** The latest memory with a key. */
    public @Nullable Version holder(String key) {
        NavigableSet<Version> holders = byKey.get(key);
        if (holders != null) {
            for (Version version : holders.descendingSet()) {
                if (version.later() == null) {
                    return version;
                }
            }
        }
        return null;
    }

    /** The other memories that had a version's key before it, the latest first. */
    public Stream<Version> earlierHolders(Version version) {
        return Stream.ofNullable(byKey.get(version.key))
                .flatMap(holders -> holders.headSet(version, false).descendingSet().stream())
                .filter(earlier -> earlier.later() == null);
    }

    boolean any() {
        return retired > 0;
    }

    /** Whether a version had been retired by a time that is not before its own. */
    public boolean retiredAt(Version version, long time) {
        return (version.retired || !version.key.isEmpty()) && decide(version, time);
    }

    private boolean decide(Version version, long time) {
        return superseded(version, time) || outdone(version, time) || replaced(version, time);
    }

    private static boolean superseded(Version version, long time) {
        for (Version later = version.later(); later != null; later = later.later()) {
            if (later.time <= time) {
                return true;
            }
        }
        return false;
    }

    private boolean outdone(Version version, long time) {
        NavigableSet<Version> holders = byKey.get(version.key);
        return holders != null
                && holders.tailSet(version, false).stream()
                        .takeWhile(later -> later.time <= time)
                        .anyMatch(later -> !superseded(later, time));
    }

    private boolean replaced(Version version, long time) {
        for (String source : annotations.links().sources(Link.REPLACES, version.id)) {
            List<Version> replacements = catalog.versions(source);
            Link link = Objects.requireNonNull(annotations.links().find(source, Link.REPLACES, version.id));
            if (reaches(link, version, replacements)
                    && replacements.stream().anyMatch(replacement -> replacement.time <= time)) {
                return true;
            }
        }
        return false;
    }

    /** A replacement holds for corrections too, but not for a version that is dated after both memories. */
    private static boolean reaches(Link link, Version version, List<Version> replacements) {
        return version.number >= link.targetVersion()
                && (version.time <= version.asOf(link.targetVersion()).time
                        || replacements.stream().anyMatch(replacement -> version.time < replacement.time));
    }
}
