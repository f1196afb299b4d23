package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.life.Decay;
import dev.larch.internal.life.Likeness;
import dev.larch.internal.life.Repeats;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves ranked memories by what has happened to them: feedback, decay, repeats and conflicts, in that order. */
public final class Lifecycle {
    private static final int RECENT_GROUPS = 48;
    private static final int MEMBERS_COMPARED = 4;
    private static final int CROWD = 8;
    private static final int PLACES_FOR_CROWD = 2;
    private static final int LONGEST_CHAIN = 4;
    private static final int ANSWERS_RAISED = 3;
    private static final double RESEMBLES = 0.15;
    private static final double LAST_ABOVE_FLOOR = 0.1;
    private static final int SHOWN = 10;
    private static final double CLEAR_LEAD = 0.14;
    private static final double MORE_THAN_ONE = 1.5;
    private static final double JUST_ABOVE = 1e-4;

    private final Scope scope;
    private final SpaceView state;
    private final Question question;
    private final Weights weights;
    private final Set<Signal> without;
    private final Probe probe;
    private final @Nullable Decay decay;
    private final Likeness likeness;
    private final Repeats repeats;
    private final List<Candidate> ranked = new ArrayList<>();
    private final Int2ObjectMap<Candidate> bySlot = new Int2ObjectOpenHashMap<>();

    /** Modes score on different scales, so every move is a share of the range from the floor to the best score. */
    private double floor;

    private double range = 1;
    private double worst;

    public Lifecycle(
            Scope scope, Question question, Weights weights, Set<Signal> without, Probe probe, @Nullable Decay decay) {
        this.scope = scope;
        this.state = scope.state();
        this.question = question;
        this.weights = weights;
        this.without = without;
        this.probe = probe;
        this.decay = decay;
        likeness = new Likeness(state);
        repeats = new Repeats(state, likeness);
    }

    /** Takes candidates best first and returns them so. Only the first {@code count} give way to what has replaced them, and only the first {@code shown} are marked as plans that changed. */
    public List<Candidate> apply(List<Candidate> candidates, int count, int shown) {
        if (candidates.isEmpty()) {
            return candidates;
        }
        candidates.forEach(this::enter);
        worst = candidates.get(candidates.size() - 1).score;
        // Even the last one stands above the floor, so that what has faded can fall below it.
        floor = Math.min(0, worst - LAST_ABOVE_FLOOR * (candidates.get(0).score - worst));
        range = Math.max(candidates.get(0).score - floor, JUST_ABOVE);
        step(Signal.FEEDBACK, () -> react(FeedbackWeights.of(scope, likeness, question, weights)));
        if (decay != null) {
            step(Signal.DECAY, () -> fade(decay));
        }
        step(Signal.REPEATS, this::group);
        Conflicts conflicts = new Conflicts(scope);
        step(Signal.CONFLICT, () -> putWhatHoldsFirst(new WhatHolds(state, conflicts, question), count));
        ChangedPlans plans =
                new ChangedPlans(state, conflicts, question.times().now().getZone());
        step(Signal.CONFLICT, () -> ranked.stream().limit(shown).forEach(plans::mark));
        return ranked;
    }

    private void step(Signal signal, Runnable move) {
        if (!without.contains(signal)) {
            move.run();
            ranked.sort(Candidate.BEST_FIRST);
        }
    }

    private Candidate enter(Candidate candidate) {
        ranked.add(candidate);
        bySlot.put(state.slot(candidate.node), candidate);
        return candidate;
    }

    /** A memory that the search did not find starts no higher than the last one that it did. */
    private Candidate candidate(Version version) {
        Candidate known = bySlot.get(version.slot);
        return known != null
                ? known
                : enter(Candidate.byCosine(version.slot, Math.min(worst, probe.cosine(version.slot))));
    }

    /**
     * One dislike may be a slip. A hit that stood well clear of those that were not shown is then likelier to be the
     * answer than they are, so it goes to the end of the usual ten, and only a second dislike takes it out.
     */
    private void react(Map<Version, Double> feedback) {
        double clear = ranked.size() > SHOWN ? ranked.get(SHOWN).score + CLEAR_LEAD * range : Double.POSITIVE_INFINITY;
        List<Candidate> spared = new ArrayList<>();
        feedback.forEach((version, sum) -> {
            if (sum < 0 && sum > -MORE_THAN_ONE && candidate(version).score > clear) {
                spared.add(candidate(version));
            }
            react(version, Math.max(-1, Math.min(1, sum)));
        });
        if (!spared.isEmpty()) {
            spared.sort(Candidate.BEST_FIRST.reversed());
            List<Candidate> others = new ArrayList<>(ranked);
            others.removeAll(spared);
            others.sort(Candidate.BEST_FIRST);
            double least = others.get(SHOWN - spared.size()).score;
            for (Candidate candidate : spared) {
                least = Math.min(clear, least) + JUST_ABOVE * range;
                candidate.add(Signal.FEEDBACK, Math.max(0, least - candidate.score));
            }
        }
    }

    /** A memory that is raised starts level with the last candidate, however little it resembles the question. */
    private void react(Version version, double weight) {
        Candidate candidate = candidate(version);
        candidate.add(Signal.FEEDBACK, weight * range + (weight > 0 ? Math.max(0, worst - candidate.score) : 0));
    }

    private void fade(Decay by) {
        double top = ranked.get(0).score - floor;
        for (Candidate candidate : ranked) {
            if (top > 0 && candidate.score > floor) {
                double fading = by.fading(scope, state.catalog().of(candidate.node));
                double probability = Decay.probability((candidate.score - floor) / top, fading);
                candidate.add(Signal.DECAY, floor + top * probability - candidate.score);
            }
        }
    }

    private void group() {
        List<Candidate> groups = new ArrayList<>();
        for (Candidate candidate : ranked) {
            Candidate group =
                    groupOf(candidate, groups.subList(Math.max(0, groups.size() - RECENT_GROUPS), groups.size()));
            if (group == null) {
                groups.add(candidate);
            } else {
                group.repeats.add(candidate.node);
                bySlot.put(state.slot(candidate.node), group);
            }
        }
        groups.forEach(group ->
                group.add(Signal.REPEATS, weights.of(Weight.REINFORCEMENT) * range * Math.log1p(group.repeats.size())));
        ranked.clear();
        ranked.addAll(groups);
    }

    private @Nullable Candidate groupOf(Candidate candidate, List<Candidate> groups) {
        for (Candidate group : groups) {
            if (repeats.same(group.node, candidate.node)) {
                return group;
            }
            for (int i = 0; i < Math.min(MEMBERS_COMPARED, group.repeats.size()); i++) {
                if (repeats.same(group.repeats.getInt(i), candidate.node)) {
                    return group;
                }
            }
        }
        return crowdOf(candidate, groups);
    }

    /**
     * The first of several groups that all look like a candidate in other words. The newest of a crowd keeps a place of
     * its own, as it may be the one that says something else.
     */
    private @Nullable Candidate crowdOf(Candidate candidate, List<Candidate> groups) {
        List<Candidate> near = new ArrayList<>();
        for (Candidate group : groups) {
            if (repeats.mayBeAlike(group.node, candidate.node)) {
                near.add(group);
            }
        }
        if (near.size() < PLACES_FOR_CROWD || !isOlderInCrowd(candidate)) {
            return null;
        }
        return near.stream()
                .filter(group -> repeats.alike(group.node, candidate.node))
                .findFirst()
                .orElse(null);
    }

    private boolean isOlderInCrowd(Candidate candidate) {
        Version version = state.catalog().of(candidate.node);
        int crowd = 0;
        boolean older = false;
        for (int i = 0; i < Math.min(ranked.size(), 4 * RECENT_GROUPS) && !(older && crowd >= CROWD); i++) {
            int other = ranked.get(i).node;
            if (repeats.mayBeAlike(other, candidate.node)) {
                crowd++;
                older |= Version.compare(version, state.catalog().of(other)) < 0;
            }
        }
        return older && crowd >= CROWD;
    }

    private void putWhatHoldsFirst(WhatHolds holds, int count) {
        double best = ranked.get(0).score;
        List.copyOf(ranked.subList(0, Math.min(count, ranked.size()))).forEach(older -> putNewerFirst(holds, older));
        // "Where is the key?" is worded like "Where is home?", so a question about nobody must resemble its answer.
        boolean personal = question.aboutAsker() || !question.names().isEmpty();
        List<Version> answers = holds.answers().stream()
                .filter(answer -> personal || likeness.of(probe.cosine(answer.slot)) >= RESEMBLES)
                .toList();
        for (int i = Math.min(ANSWERS_RAISED, answers.size()) - 1; i >= 0; i--) {
            raise(answers.get(i), Collections.min(ranked, Candidate.BEST_FIRST)).answers = true;
        }
        if (answers.isEmpty() && holds.asksNow()) {
            List<Candidate> top = ranked.stream()
                    .sorted(Candidate.BEST_FIRST)
                    .limit(LastWord.AMONG)
                    .toList();
            List<Version> near = top.stream()
                    .limit(ANSWERS_RAISED)
                    .filter(hit -> best - hit.score <= weights.of(Weight.CHANGE_REACH) * range)
                    .map(hit -> state.catalog().of(hit.node))
                    .toList();
            new LastWord(scope, question)
                    .among(top.stream().map(hit -> state.catalog().of(hit.node)).toList(), near)
                    .ifPresent(change -> raise(change, top.get(0)));
        }
    }

    private Candidate raise(Version version, Candidate above) {
        Candidate raised = candidate(version);
        raised.holds = true;
        if (!raised.equals(above)) {
            raised.add(Signal.CONFLICT, Math.max(0, above.score + JUST_ABOVE * range - raised.score));
        }
        return raised;
    }

    /** Follows a fact through its changes. A group is as new as the last time that it was said. */
    private void putNewerFirst(WhatHolds holds, Candidate start) {
        Candidate older = start;
        for (int step = 0; step < LONGEST_CHAIN; step++) {
            Version lastSaid = IntStream.concat(IntStream.of(older.node), older.repeats.intStream())
                    .mapToObj(state.catalog()::of)
                    .max(Version::compare)
                    .orElseThrow();
            Conflicts.Pair decisive = null;
            for (Conflicts.Pair conflict : holds.outdating(lastSaid)) {
                WhatHolds.Effect effect = holds.effect(conflict);
                if (effect != WhatHolds.Effect.NONE && decisive == null) {
                    older.outdated = conflict;
                    decisive = effect == WhatHolds.Effect.NEWER_FIRST ? conflict : null;
                }
            }
            if (decisive == null) {
                return;
            }
            older = raise(decisive.newer(), older);
        }
    }
}
