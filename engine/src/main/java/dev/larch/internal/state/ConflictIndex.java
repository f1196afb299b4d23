package dev.larch.internal.state;

import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.text.Difference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The versions that may be in a conflict, so that a listing looks at no others. Whether one is depends on the time and
 * on what has been settled, and is decided when it is asked.
 */
public final class ConflictIndex {
    private static final float LEAST_SIMILARITY = 0.5f;

    /** A sentence with one span changed is among the very nearest, and every link that is checked costs a read. */
    private static final int LINKS_CHECKED = 12;

    private final SpaceView state;
    private final BitSet suspects = new BitSet(0);
    private int examined;

    ConflictIndex(SpaceView state) {
        this.state = state;
    }

    /** Looks at the versions that have come since the last call, once they are in the topic tree. */
    void catchUp() {
        for (; examined < state.catalog().slotLimit(); examined++) {
            Version version = state.catalog().at(examined);
            if (version != null) {
                examine(version);
            }
        }
    }

    private void examine(Version version) {
        if (state.statements().of(version).stream()
                .anyMatch(stored -> stored.statement().isOtherChange()
                        || !stored.statement().attributes().isEmpty())) {
            suspects.set(version.slot);
        }
        for (Version other : near(version, other -> !(suspects.get(version.slot) && suspects.get(other.slot)))) {
            if (Difference.between(state.text(other.slot), state.text(version.slot))
                    .isPresent()) {
                suspects.set(version.slot);
                suspects.set(other.slot);
            }
        }
    }

    /** The wanted statements of the same speaker that are near enough to differ from this one in one span. */
    public List<Version> near(Version version, Predicate<Version> wanted) {
        if (version.leaves != 1 || !state.statements().asserts(version.slot)) {
            return List.of();
        }
        List<Version> near = new ArrayList<>();
        for (int leaf : state.topics().links(version.slot, LINKS_CHECKED)) {
            if (state.statements().asserts(leaf)) {
                Version other = state.catalog().of(leaf);
                if (other.leaves == 1
                        && other.speaker.equals(version.speaker)
                        && wanted.test(other)
                        && state.topics().similarity(version.slot, leaf) >= LEAST_SIMILARITY) {
                    near.add(other);
                }
            }
        }
        return near;
    }

    public boolean suspects(Version version) {
        return suspects.get(version.slot);
    }

    /** In time order. */
    public Stream<Version> suspects() {
        return suspects.stream()
                .mapToObj(state.catalog()::at)
                .filter(Objects::nonNull)
                .sorted(Version::compare);
    }

    byte[] toBytes() {
        return new Out().count(examined).bytes(suspects.toByteArray()).toBytes();
    }

    void read(In in) {
        examined = in.count();
        suspects.or(BitSet.valueOf(in.bytes()));
    }
}
