package dev.larch.internal.state;

import dev.larch.internal.text.Filler;
import dev.larch.internal.text.SmallTalk;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Conversation;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the words and the order of a space's turns say about their subjects, for the topic tree. */
final class Turns implements Conversation {
    /** A turn with so many telling terms speaks for itself. */
    private static final double TELLING = 6;

    /** A machine's reply is long whatever was asked, so the question counts for more. */
    private static final double REPLY = 0.5;

    private static final int MOST_READ = 400;
    private static final int SHORT = 2;
    private static final double ANSWER = 0.8;
    private static final long SECOND = 1_000_000;
    private static final double REMARK = 0.3;

    private final SpaceView state;

    /** What was read from texts, since every regroup asks again. None of it depends on another leaf. */
    private final BitSet read = new BitSet(0);

    private final BitSet idle = new BitSet(0);
    private Int2ObjectMap<List<String>> terms = new Int2ObjectOpenHashMap<>();
    private Int2ObjectMap<float[]> areas = new Int2ObjectOpenHashMap<>();

    Turns(SpaceView state) {
        this.state = state;
    }

    /** Drops the terms and areas in hand once the tree has outgrown their use. */
    void dropTerms() {
        terms = new Int2ObjectOpenHashMap<>(0);
        areas = new Int2ObjectOpenHashMap<>(0);
    }

    void erase(int leaf) {
        terms.remove(leaf);
        areas.remove(leaf);
    }

    @Override
    public boolean isTurn(int leaf) {
        return state.isTurn(leaf);
    }

    @Override
    public String speaker(int leaf) {
        return state.speaker(leaf);
    }

    /** Facts that were stored one after another have nothing to do with each other, but one fact's pieces have. */
    @Override
    public int previous(int leaf) {
        return isTurn(leaf) || state.slot(leaf) < leaf ? state.timeline().previous(leaf) : Hierarchy.NONE;
    }

    @Override
    public int next(int leaf) {
        boolean goesOn = leaf + 1 < state.slot(leaf) + state.leafCount(leaf);
        return isTurn(leaf) || goesOn ? state.timeline().next(leaf) : Hierarchy.NONE;
    }

    @Override
    public double substance(int leaf) {
        double voice = state.catalog().of(leaf).isReply() ? REPLY : 1;
        return isTurn(leaf) ? voice * Math.min(1, (1 + state.terms().substance(leaf)) / (1 + TELLING)) : 1;
    }

    @Override
    public double bond(int previous, int leaf) {
        if (state.slot(previous) == state.slot(leaf) || state.catalog().of(leaf).isReply()) {
            return 1;
        }
        Version before = state.catalog().of(previous);
        Version own = state.catalog().of(leaf);
        boolean responds = !before.speaker.equals(own.speaker);
        if (responds && state.terms().has(previous, Trait.ENDS_ASKING)) {
            return ANSWER;
        }
        // Statements that were stored together, with no session and no times, are no dialogue.
        boolean dialogue = !before.isReply() && (!own.session.isEmpty() || own.time - before.time >= SECOND);
        return dialogue || state.terms().substance(leaf) <= SHORT ? REMARK : 0;
    }

    @Override
    public int[] words(int leaf) {
        return terms.computeIfAbsent(leaf, unused -> tellingTerms(state.text(leaf))).stream()
                .filter(term -> state.terms().spokenBy(term).size() == 0)
                .mapToInt(String::hashCode)
                .toArray();
    }

    @Override
    public float[] areas(int leaf) {
        return areas.computeIfAbsent(leaf, unused -> Areas.of(state, leaf));
    }

    /** A name comes twice, since it is what an embedder knows least about. */
    private static List<String> tellingTerms(String whole) {
        String text = whole.substring(0, Math.min(whole.length(), MOST_READ));
        Map<String, Integer> times = new LinkedHashMap<>();
        for (Word word : Terms.words(text)) {
            if (!Filler.is(word.term()) && !Trait.isTime(word.term())) {
                times.merge(word.term(), isName(text, word.start()) ? 2 : 1, Math::max);
            }
        }
        return times.entrySet().stream()
                .flatMap(term -> Collections.nCopies(term.getValue(), term.getKey()).stream())
                .toList();
    }

    private static boolean isName(String text, int start) {
        return start > 1 && Character.isUpperCase(text.charAt(start)) && Character.isLowerCase(text.charAt(start - 2));
    }

    /** "Will do." is no small talk when it answers something that has a subject, nor "Why?" when a machine explains. */
    @Override
    public boolean isSmallTalk(int leaf) {
        if (!isIdle(leaf)) {
            return false;
        }
        int next = next(leaf);
        if (next != Hierarchy.NONE
                && state.catalog().of(next).isReply()
                && state.terms().has(leaf, Trait.ENDS_ASKING)
                && state.terms().substance(next) > 2 * SHORT) {
            return false;
        }
        int previous = previous(leaf);
        return previous == Hierarchy.NONE || bond(previous, leaf) < ANSWER || isIdle(previous);
    }

    private boolean isIdle(int leaf) {
        if (!read.get(leaf)) {
            read.set(leaf);
            if (isTurn(leaf) && state.terms().substance(leaf) <= SmallTalk.MOST_EXCUSED) {
                String text = state.text(leaf);
                idle.set(leaf, SmallTalk.is(text, Terms.words(text)));
            }
        }
        return idle.get(leaf);
    }
}
