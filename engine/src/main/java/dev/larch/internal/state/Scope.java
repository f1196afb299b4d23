package dev.larch.internal.state;

import dev.larch.Filter;
import dev.larch.internal.entry.Units;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The versions that one call may see: those that hold at its time and pass its filter. For one thread. */
public final class Scope implements IntPredicate {
    private final SpaceView state;
    private final long now;
    private final boolean past;
    private final Selection selection;
    private final IntSet passed = new IntOpenHashSet(0);
    private final IntSet leftOut = new IntOpenHashSet(0);
    private @Nullable IntPredicate asFilter;

    /** With {@code past}, the scope is as of {@code now}: later memories are out, and versions retired later are in. */
    public Scope(SpaceView state, Filter filter, Instant now, boolean past) {
        this.state = state;
        this.now = Units.micros(now);
        this.past = past;
        selection = new Selection(state, filter, past ? this.now + 1 : Long.MAX_VALUE);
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

    Selection selection() {
        return selection;
    }

    /** Whether {@link #contains} may have to read a memory that it {@link #allows}. */
    public boolean reads() {
        return selection.reads();
    }

    public long now() {
        return now;
    }

    /** Whether it differs from {@link #current}, so that stored summaries may cover too much. */
    public boolean narrowed() {
        return !selection.isOpen() || !leftOut.isEmpty();
    }

    /** This scope as a search's filter; null if it lets every leaf through. It lists its leaves if they are few. */
    public @Nullable IntPredicate asFilter() {
        if (selection.isOpen()) {
            return narrowed() || state.retirement().any() || state.catalog().anyExpiry() ? this : null;
        }
        if (asFilter == null) {
            Selection.Candidates fewest = selection.fewest();
            asFilter = fewest.most() < state.catalog().size() / 2 ? new ListedScope(this, fewest) : this;
        }
        return asFilter;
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
        return version.expires > now
                && (past || !version.retired)
                && (leftOut.isEmpty() || !leftOut.contains(version.slot))
                && selection.allows(version)
                && !(past && state.retirement().retiredAt(version, now));
    }

    public boolean contains(Version version) {
        if (!allows(version)) {
            return false;
        }
        if (!selection.reads() || passed.contains(version.slot)) {
            return true;
        }
        boolean passes = selection.passesReading(version);
        (passes ? passed : leftOut).add(version.slot);
        return passes;
    }
}
