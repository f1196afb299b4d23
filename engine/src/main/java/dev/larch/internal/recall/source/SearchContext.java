package dev.larch.internal.recall.source;

import dev.larch.Signal;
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
    public final Question question;
    public final Scope scope;
    public final SpaceView space;
    public final Weights weights;
    public final NamedSpeakers speakers;
    public final VectorMatch meaning;
    public final TermMatch wording;
    public final NamedPeriods periods;
    /** The leaves that may be returned or lend their score to others; null for all. */
    final @Nullable IntPredicate accept;

    private final Set<Signal> without;
    long timeNodes;

    /** For a space that has leaves. The probe is the question's. */
    public SearchContext(Question question, Scope scope, Probe probe, Weights weights, Set<Signal> without) {
        this.question = question;
        this.scope = scope;
        this.weights = weights.without(without);
        this.without = without;
        space = scope.state();
        accept = scope.asFilter();
        speakers = new NamedSpeakers(space.terms(), question, uses(Signal.SPEAKER));
        double leaning = uses(Signal.RECENT_TURNS) ? leaning(question, speakers.otherTerms.size()) : 0;
        meaning = new VectorMatch(this, probe, leaning);
        wording = new TermMatch(this, speakers.otherTerms, leaning);
        periods = new NamedPeriods(space.timeline(), question.times(), uses(Signal.DATE));
    }

    /** From 0 to 1: the part of the question's meaning that lies in the recent turns. */
    private static double leaning(Question question, int ownTerms) {
        if (question.recentTurns().isEmpty()) {
            return 0;
        }
        double byBrevity = ownTerms == 0 ? 0.85 : 1.0 / (1 + ownTerms * ownTerms);
        return question.pointsBack() ? Math.max(byBrevity, ownTerms <= 3 ? 0.5 : 0.25) : byBrevity;
    }

    public boolean uses(Signal signal) {
        return !without.contains(signal);
    }

    public boolean accepts(int leaf) {
        return accept == null || accept.test(leaf);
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

    private int step(int leaf, boolean onwards) {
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
