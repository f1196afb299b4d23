package dev.larch.internal.recall.source;

import dev.larch.Intent;
import dev.larch.Query;
import dev.larch.Signal;
import dev.larch.internal.recall.question.Cue;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Probe;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One question set against one space, with the count of the work that this takes. For one thread, under the lock. */
public final class SearchContext {
    private static final int ENOUGH_LEAVES = 128;

    public final Question question;
    public final Scope scope;
    public final SpaceView space;
    public final Weights weights;
    public final NamedSpeakers speakers;
    public final VectorMatch meaning;
    public final TermMatch wording;
    public final NamedSpan span;
    /** The plan that is followed. */
    public final Intent intent;
    /** Whether the question says what it is about, beyond a time and a speaker. */
    public final boolean hasSubject;
    /** The leaves that may be returned or lend their score to others; null for all. */
    final @Nullable IntPredicate accept;

    public final Set<Signal> without;
    long timeNodes;

    /** For a space that has leaves. The probe is the question's. */
    public SearchContext(Question question, Scope scope, Probe probe, Weights weights, Query query) {
        this.question = question;
        this.scope = scope;
        this.weights = weights;
        without = query.without();
        space = scope.state();
        accept = scope.asFilter();
        speakers = new NamedSpeakers(space.terms(), question, uses(Signal.SPEAKER));
        double leaning = uses(Signal.RECENT_TURNS) ? leaning(question, speakers.otherTerms.size()) : 0;
        meaning = new VectorMatch(this, probe, leaning);
        wording = new TermMatch(this, speakers.otherTerms, leaning);
        // In another language every word looks like a subject, so with a given intent only known ones count.
        hasSubject = question.subject().stream()
                .anyMatch(term -> speakers.otherTerms.contains(term)
                        && (query.intent().isEmpty() || space.terms().frequency(term) > 0));
        boolean plans = query.mode() == Query.Mode.TREE;
        intent = plans ? query.intent().orElseGet(() -> question.intent(hasSubject)) : Intent.LOOKUP;
        span = new NamedSpan(this, query.filter(), plans);
    }

    /** From 0 to 1: the part of the question's meaning that lies in the recent turns. */
    private static double leaning(Question question, int ownTerms) {
        if (question.recentTurns().isEmpty()) {
            return 0;
        }
        double byBrevity = ownTerms == 0 ? 0.85 : 1.0 / (1 + ownTerms * ownTerms);
        return question.has(Cue.POINTS_BACK) ? Math.max(byBrevity, ownTerms <= 3 ? 0.5 : 0.25) : byBrevity;
    }

    /**
     * What a match is multiplied by, 1 but in a small space. The best of n stands out by about the root of 2 ln n, so
     * among a few it would lose to what is merely well said.
     */
    public double matchBoost() {
        return Math.sqrt(
                Math.max(1, Math.log(ENOUGH_LEAVES) / Math.log(space.terms().size() + 1.0)));
    }

    /** Whether the answer is a whole span of time, and no match. */
    public boolean wantsWholeSpan() {
        return !hasSubject && span.isFirm() && intent != Intent.LOOKUP;
    }

    public boolean uses(Signal signal) {
        return !without.contains(signal);
    }

    public boolean accepts(int leaf) {
        return accept == null || accept.test(leaf);
    }

    /** The cosine of two leaves, seen from the centre of the space. */
    public double similarity(int leaf, int other) {
        return meaning.centre.similarity(leaf, other);
    }

    /** The comparisons that the question's probe has not counted. */
    public int otherComparisons() {
        return meaning.otherComparisons();
    }

    /** The time tree nodes looked at. */
    public long timeNodes() {
        return timeNodes;
    }

    public int session(int leaf) {
        timeNodes++;
        return space.timeline().session(leaf);
    }

    /** A leaf of each of the two memories before a turn and the two after it, or NONE. */
    public int[] around(int leaf) {
        int before = step(leaf, false);
        int after = step(leaf, true);
        return new int[] {step(before, false), before, after, step(after, true)};
    }

    int step(int leaf, boolean onwards) {
        if (leaf == Hierarchy.NONE) {
            return leaf;
        }
        timeNodes++;
        int slot = space.slot(leaf);
        return onwards
                ? space.timeline().next(slot + space.leafCount(leaf) - 1)
                : space.timeline().previous(slot);
    }
}
