package dev.larch.internal.life;

import dev.larch.Conflict;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds conflicts among a memory's nearest neighbours, which the topic tree's links already know. */
public final class Conflicts {
    private static final float LEAST_SIMILARITY = 0.5f;

    /** A sentence with one span changed is among the very nearest, and every link that is checked costs a read. */
    private static final int LINKS_CHECKED = 12;

    /** Two versions in conflict. */
    public record Pair(Version older, Version newer, Difference difference) {
        public Conflict read(SpaceView state) {
            return new Detected(state.memory(older), state.memory(newer), difference.was(), difference.now());
        }
    }

    private record Detected(Memory older, Memory newer, String was, String now) implements Conflict {}

    private Conflicts() {}

    /** The unsettled conflicts of a version with others in a scope, nearest first. */
    public static List<Pair> of(Scope scope, Version version) {
        return find(scope, version, other -> true);
    }

    /** Those in which the version is the older one. */
    public static List<Pair> outdating(Scope scope, Version version) {
        return find(scope, version, other -> Version.compare(version, other) < 0);
    }

    private static List<Pair> find(Scope scope, Version version, Predicate<Version> wanted) {
        if (version.leaves != 1) {
            return List.of();
        }
        SpaceView state = scope.state();
        List<Pair> pairs = new ArrayList<>();

        String text = state.text(version.slot);
        for (int leaf : state.topics().links(version.slot, LINKS_CHECKED)) {
            Version other = state.catalog().of(leaf);
            if (wanted.test(other)
                    && comparable(state, version, other)
                    && state.topics().similarity(version.slot, leaf) >= LEAST_SIMILARITY
                    && scope.contains(other)) {
                boolean older = Version.compare(version, other) < 0;
                Version first = older ? version : other;
                Version second = older ? other : version;
                String otherText = state.text(leaf);
                Difference.between(older ? text : otherText, older ? otherText : text)
                        .ifPresent(difference -> pairs.add(new Pair(first, second, difference)));
            }
        }
        return pairs;
    }

    /** "I" means someone else for each speaker, and different keys say outright that two facts are about different things. */
    private static boolean comparable(SpaceView state, Version a, Version b) {
        return b.leaves == 1
                && !a.id.equals(b.id)
                && a.speaker.equals(b.speaker)
                && (a.key.isEmpty() || b.key.isEmpty() || a.key.equals(b.key))
                && !settled(state, a, b);
    }

    /** Whether someone has said that both hold, or has made one a step towards the other. */
    static boolean settled(SpaceView state, Version a, Version b) {
        return linked(state, a, Link.COEXISTS, b) || linked(state, a, Link.DEPENDS_ON, b);
    }

    private static boolean linked(SpaceView state, Version a, String type, Version b) {
        return state.annotations().linked(a.id, type, b.id)
                || state.annotations().linked(b.id, type, a.id);
    }
}
