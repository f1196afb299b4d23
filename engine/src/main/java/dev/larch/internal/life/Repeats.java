package dev.larch.internal.life;

import dev.larch.Memory;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Version;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides whether two memories say the same. In doubt they do not, since a grouped memory is hidden behind the other. */
public final class Repeats {
    private static final float LEAST_SIMILARITY = 0.85f;
    private static final Pattern SPECIFIC =
            Pattern.compile("\\p{N}+|(?<=[\\p{L},] )\\p{Lu}\\p{L}+|(?i:\\b(?:not|no|never)\\b|n['’]t\\b)");

    private Repeats() {}

    /** Whether the memories of two leaves are one fact, said twice. */
    public static boolean same(SpaceState state, int leaf, int otherLeaf) {
        Version a = state.catalog().of(leaf);
        Version b = state.catalog().of(otherLeaf);
        if (!a.speaker.equals(b.speaker)
                || !a.key.equals(b.key)
                || state.topics().similarity(leaf, otherLeaf) < LEAST_SIMILARITY
                || Conflicts.settled(state, a, b)) {
            return false;
        }
        Memory first = state.records().memory(a).build();
        Memory second = state.records().memory(b).build();
        if (Limits.isBlank(first.text()) || !first.attachment().equals(second.attachment())) {
            return false;
        }
        return first.text().equals(second.text())
                || (a.leaves == 1 && b.leaves == 1 && paraphrase(first.text(), second.text()));
    }

    /** Embeddings blur numbers, names and negations, which are what tells two similar facts apart. */
    private static boolean paraphrase(String a, String b) {
        return specifics(a).equals(specifics(b)) && Difference.between(a, b).isEmpty();
    }

    private static Set<String> specifics(String text) {
        return SPECIFIC.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }
}
