package dev.larch.internal.state;

import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.internal.entry.Units;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The versions that one call may see: those that hold at its time and pass its filter. For one thread. */
public final class Scope implements IntPredicate {
    private final SpaceView state;
    private final long now;
    private final boolean past;
    private final long from;
    private final long until;
    private final @Nullable Set<String> speakers;
    private final @Nullable Set<String> sessions;
    private final @Nullable Predicate<Memory> condition;
    private final @Nullable IntPredicate phrases;
    private final IntSet passed = new IntOpenHashSet(0);
    private final IntSet leftOut = new IntOpenHashSet(0);

    /** With {@code past}, the scope is as of {@code now}: later memories are out, and versions retired later are in. */
    public Scope(SpaceView state, Filter filter, Instant now, boolean past) {
        this.state = state;
        this.now = Units.micros(now);
        this.past = past;
        from = filter.from().map(Units::micros).orElse(Long.MIN_VALUE);
        until = Math.min(
                filter.until().map(Units::micros).orElse(Long.MAX_VALUE), past ? this.now + 1 : Long.MAX_VALUE);
        speakers = filter.speakers().orElse(null);
        sessions = filter.sessions().orElse(null);
        condition = filter.condition().orElse(null);
        phrases = Listing.phraseTest(state, filter).orElse(null);
    }

    /** Everything that holds now. */
    public static Scope current(SpaceView state, Instant now) {
        return new Scope(state, Filter.all(), now, false);
    }

    /** Takes these memories out of this scope, and returns it. */
    public Scope without(Collection<String> ids) {
        ids.forEach(id -> state.catalog().versions(id).forEach(version -> leftOut.add(version.slot)));
        return this;
    }

    /** Whether it is as of an earlier time. */
    public boolean past() {
        return past;
    }

    public SpaceView state() {
        return state;
    }

    public long now() {
        return now;
    }

    /** Whether it differs from {@link #current}, so that stored summaries may cover too much. */
    public boolean narrowed() {
        return from != Long.MIN_VALUE
                || until != Long.MAX_VALUE
                || speakers != null
                || sessions != null
                || phrases != null
                || condition != null
                || !leftOut.isEmpty();
    }

    /** This scope as a search's filter; null if it lets every leaf through. */
    public @Nullable IntPredicate asFilter() {
        return narrowed() || state.retirement().any() || state.catalog().anyExpiry() ? this : null;
    }

    @Override
    public boolean test(int leaf) {
        return contains(state.catalog().of(leaf));
    }

    /** The version of a memory that is in this scope, if any is. */
    public Optional<Version> find(String id) {
        return state.catalog().versions(id).stream().filter(this::contains).findAny();
    }

    /** Whether a version passes all that can be tested without reading it. */
    public boolean allows(Version version) {
        return version.time >= from
                && version.time < until
                && version.expires > now
                && (speakers == null || speakers.contains(version.speaker))
                && (sessions == null || sessions.contains(version.session))
                && !(past ? state.retirement().retiredAt(version, now) : version.retired)
                && (leftOut.isEmpty() || !leftOut.contains(version.slot))
                && (phrases == null || phrases.test(version.slot));
    }

    public boolean contains(Version version) {
        if (!allows(version)) {
            return false;
        }
        if (condition == null || passed.contains(version.slot)) {
            return true;
        }
        boolean passes = condition.test(state.memory(version));
        (passes ? passed : leftOut).add(version.slot);
        return passes;
    }
}
