package dev.larch.internal.life;

import dev.larch.Memory;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Terms;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Decides, for one recall, whether two memories say the same. In doubt they do not, since a grouped memory is hidden
 * behind the other.
 */
public final class Repeats {
    private static final double SAME = 0.85;
    private static final double ALIKE = 0.65;
    private static final double SHARED_TERMS = 0.75;

    /** A text of more terms says several things, and is seldom repeated in all of them. */
    private static final int ONE_FACT = 10;

    /** Embeddings blur numbers, names and negations, which are what tells two similar facts apart. */
    private static final Pattern SPECIFIC = Pattern.compile("\\p{N}+|(?<=[\\p{L},] )\\p{Lu}\\p{L}+");

    private static final Pattern NEGATION = Pattern.compile("(?i)\\b(?:not|no|never|cannot)\\b|n['’]t\\b");

    private final SpaceState state;
    private final Likeness likeness;
    private final Int2ObjectMap<Memory> memories = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<Wording> wordings = new Int2ObjectOpenHashMap<>();

    private record Wording(Set<String> terms, Set<String> specifics, boolean negated) {
        static Wording of(String text) {
            String specifics =
                    SPECIFIC.matcher(text).results().map(MatchResult::group).collect(Collectors.joining(" "));
            return new Wording(
                    new HashSet<>(Terms.of(text)),
                    new HashSet<>(Terms.of(specifics)),
                    NEGATION.matcher(text).find());
        }

        boolean agrees(Wording other) {
            return negated == other.negated && terms.containsAll(other.specifics) && other.terms.containsAll(specifics);
        }

        double overlap(Wording other) {
            long shared = terms.stream().filter(other.terms::contains).count();
            return (double) shared / Math.max(1, Math.max(terms.size(), other.terms.size()));
        }
    }

    public Repeats(SpaceState state, Likeness likeness) {
        this.state = state;
        this.likeness = likeness;
    }

    /** Whether the memories of two leaves are one fact, said twice. */
    public boolean same(int leaf, int otherLeaf) {
        int length = state.terms().length(leaf);
        int otherLength = state.terms().length(otherLeaf);
        if (Math.min(length, otherLength) < SHARED_TERMS * Math.max(length, otherLength)
                || !near(leaf, otherLeaf, SAME)) {
            return false;
        }
        return text(leaf).equals(text(otherLeaf))
                || (agree(leaf, otherLeaf)
                        && wording(leaf).overlap(wording(otherLeaf)) >= SHARED_TERMS
                        && !differInOneSpan(leaf, otherLeaf));
    }

    /** Whether they may be one fact in other words. That is too little to hide one, unless there is a crowd of them. */
    public boolean alike(int leaf, int otherLeaf) {
        return near(leaf, otherLeaf, ALIKE)
                && agree(leaf, otherLeaf)
                && !Collections.disjoint(
                        wording(leaf).terms(), wording(otherLeaf).terms())
                && !differInOneSpan(leaf, otherLeaf);
    }

    /** Whether they are short and near enough for {@link #alike}, which is quick to tell. */
    public boolean mayBeAlike(int leaf, int otherLeaf) {
        return state.terms().length(leaf) <= ONE_FACT
                && state.terms().length(otherLeaf) <= ONE_FACT
                && likeness.of(leaf, otherLeaf) >= ALIKE;
    }

    private boolean near(int leaf, int otherLeaf, double least) {
        if (likeness.of(leaf, otherLeaf) < least) {
            return false;
        }
        Version a = state.catalog().of(leaf);
        Version b = state.catalog().of(otherLeaf);
        return a.speaker.equals(b.speaker)
                && a.key.equals(b.key)
                && !Conflicts.settled(state, a, b)
                && !Limits.isBlank(text(leaf))
                && memory(leaf).attachment().equals(memory(otherLeaf).attachment());
    }

    private boolean agree(int leaf, int otherLeaf) {
        return state.leafCount(leaf) == 1
                && state.leafCount(otherLeaf) == 1
                && wording(leaf).agrees(wording(otherLeaf));
    }

    /** One changed word may be a synonym or a new value, and only a model could tell. */
    private boolean differInOneSpan(int leaf, int otherLeaf) {
        return Difference.between(text(leaf), text(otherLeaf)).isPresent();
    }

    private Memory memory(int leaf) {
        return memories.computeIfAbsent(
                leaf,
                (int unread) ->
                        state.records().memory(state.catalog().of(unread)).build());
    }

    private String text(int leaf) {
        return memory(leaf).text();
    }

    private Wording wording(int leaf) {
        return wordings.computeIfAbsent(leaf, (int unread) -> Wording.of(text(unread)));
    }
}
