package dev.larch.internal.profile;

import dev.larch.Profile;
import dev.larch.internal.classify.Statement;
import dev.larch.internal.entry.Units;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * An entry with what choosing and editing it needs.
 *
 * @param versions its sources, oldest first
 * @param labels what the classifier makes of its text
 */
public record ProfileEntry(
        String id,
        String text,
        Profile.Kind kind,
        List<String> keys,
        List<String> outdatedKeys,
        List<Version> versions,
        long until,
        boolean pinned,
        Statement labels)
        implements Profile.Entry {
    /** A sentence that is not in the profile, and so has no keys and no pin. */
    static ProfileEntry notHolding(String id, StoredStatement stored, List<Version> sources, SpaceView state) {
        return new ProfileEntry(
                id,
                stored.text(state),
                Profile.Kind.valueOf(stored.statement().act().name()),
                List.of(),
                List.of(),
                sources,
                stored.version().expires,
                false,
                stored.statement());
    }

    /** The source in which it was last said. */
    public Version last() {
        return versions.get(versions.size() - 1);
    }

    @Override
    public String speaker() {
        return last().speaker;
    }

    @Override
    public List<String> sources() {
        return versions.stream().map(version -> version.id).distinct().toList();
    }

    @Override
    public Instant time() {
        return Units.instant(last().time);
    }

    @Override
    public Optional<Instant> expires() {
        return until == Version.NEVER ? Optional.empty() : Optional.of(Units.instant(until));
    }

    ProfileEntry withKeys(List<String> current, List<String> outdated) {
        return new ProfileEntry(id, text, kind, current, outdated, versions, until, pinned, labels);
    }

    /** Names the entry without its text, so that a log line cannot leak it. */
    @Override
    public String toString() {
        return "Entry[id=" + id + ", kind=" + kind + "]";
    }
}
