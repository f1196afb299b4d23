package dev.larch.internal.life;

import dev.larch.Memory;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Difference;
import dev.larch.internal.text.Negation;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Decides, for one recall, whether two memories say the same. In doubt they do not, since a grouped memory is hidden
 * behind the other. Every recall asks about hundreds of pairs, so the checks that read nothing come first.
 */
public final class Repeats {
    private static final double SAME = 0.85;
    private static final double ALIKE = 0.65;
    private static final double SHARED_TERMS = 0.75;

    /** A text of more terms says several things, and is seldom repeated in all of them. */
    private static final int ONE_FACT = 10;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    private final SpaceView state;
    private final Likeness likeness;
    private final Int2ObjectMap<Wording> wordings = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<Memory> memories = new Int2ObjectOpenHashMap<>();

    /** The specifics are numbers and names. Embeddings blur them, and they are what tells two similar facts apart. */
    private record Wording(String text, Set<String> terms, Set<String> specifics, boolean negated) {
        static Wording of(String text) {
            Wording wording = new Wording(text, new LinkedHashSet<>(), new HashSet<>(), Negation.in(text));
            for (Word word : Terms.words(text)) {
                wording.terms.add(word.term());
                if (word.term().chars().anyMatch(Character::isDigit) || isName(text, word.start())) {
                    wording.specifics.add(word.term());
                }
            }
            return wording;
        }

        private static boolean isName(String text, int start) {
            return start > 1 && Character.isUpperCase(text.charAt(start)) && ".!?".indexOf(text.charAt(start - 2)) < 0;
        }

        double overlap(Wording other) {
            int shared = 0;
            for (String term : terms) {
                shared += other.terms.contains(term) ? 1 : 0;
            }
            return (double) shared / Math.max(1, Math.max(terms.size(), other.terms.size()));
        }

        /** "From Paris to Rome" is not "from Rome to Paris". */
        private List<String> specificsInOrder(Wording other) {
            return terms.stream()
                    .filter(term -> specifics.contains(term) || other.specifics.contains(term))
                    .toList();
        }

        boolean agrees(Wording other) {
            return terms.containsAll(other.specifics)
                    && other.terms.containsAll(specifics)
                    && negated == other.negated
                    && (specifics.size() + other.specifics.size() < 2
                            || specificsInOrder(other).equals(other.specificsInOrder(this)));
        }

        /** One changed span may be a synonym or a new value. Only a model could tell, so it is left as a conflict. */
        boolean conflicts(Wording other) {
            return Difference.between(text, other.text).isPresent();
        }

        /** The subject opens a statement and the value closes it, so what changes between them is mostly wording. */
        boolean endsAgree(Wording other) {
            return ends().equals(other.ends());
        }

        private List<String> ends() {
            List<String> words =
                    WORD.matcher(text).results().map(MatchResult::group).toList();
            return words.isEmpty() ? words : List.of(words.get(0), words.get(words.size() - 1));
        }
    }

    public Repeats(SpaceView state, Likeness likeness) {
        this.state = state;
        this.likeness = likeness;
    }

    /** Whether the memories of two leaves are one fact, said twice. */
    public boolean same(int leaf, int otherLeaf) {
        int length = state.terms().length(leaf);
        int otherLength = state.terms().length(otherLeaf);
        if (Math.min(length, otherLength) < SHARED_TERMS * Math.max(length, otherLength)
                || !sameSource(leaf, otherLeaf)
                || likeness.of(leaf, otherLeaf) < SAME) {
            return false;
        }
        if (!whole(leaf, otherLeaf)) {
            return memory(leaf).text().equals(memory(otherLeaf).text()) && interchangeable(leaf, otherLeaf);
        }
        Wording a = wording(leaf);
        Wording b = wording(otherLeaf);
        return (a.text().equals(b.text()) || (a.overlap(b) >= SHARED_TERMS && a.agrees(b) && !a.conflicts(b)))
                && interchangeable(leaf, otherLeaf);
    }

    /** Whether they may be one fact in other words. That is too little to hide one, unless there is a crowd of them. */
    public boolean alike(int leaf, int otherLeaf) {
        if (!sameSource(leaf, otherLeaf) || !mayBeAlike(leaf, otherLeaf) || !whole(leaf, otherLeaf)) {
            return false;
        }
        Wording a = wording(leaf);
        Wording b = wording(otherLeaf);
        return a.overlap(b) > 0
                && a.agrees(b)
                && (!a.conflicts(b) || (a.endsAgree(b) && likeness.of(leaf, otherLeaf) >= SAME))
                && interchangeable(leaf, otherLeaf);
    }

    /** Whether they are short and near enough for {@link #alike}, which is quick to tell. */
    public boolean mayBeAlike(int leaf, int otherLeaf) {
        return state.terms().length(leaf) <= ONE_FACT
                && state.terms().length(otherLeaf) <= ONE_FACT
                && likeness.of(leaf, otherLeaf) >= ALIKE;
    }

    private boolean sameSource(int leaf, int otherLeaf) {
        Version a = state.catalog().of(leaf);
        Version b = state.catalog().of(otherLeaf);
        return a.speaker.equals(b.speaker) && a.key.equals(b.key);
    }

    private boolean whole(int leaf, int otherLeaf) {
        return state.leafCount(leaf) == 1 && state.leafCount(otherLeaf) == 1;
    }

    private boolean interchangeable(int leaf, int otherLeaf) {
        Memory first = memory(leaf);
        return !Limits.isBlank(first.text())
                && first.attachment().equals(memory(otherLeaf).attachment())
                && !Conflicts.settled(
                        state, state.catalog().of(leaf), state.catalog().of(otherLeaf));
    }

    private Memory memory(int leaf) {
        return memories.computeIfAbsent(
                leaf,
                (int unread) ->
                        state.records().memory(state.catalog().of(unread)).build());
    }

    private Wording wording(int leaf) {
        return wordings.computeIfAbsent(leaf, (int unread) -> Wording.of(state.text(unread)));
    }
}
