package dev.larch.internal.recall.score;

import dev.larch.Intent;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells from a question's best plain matches how far each column of the table of weights applies. */
final class SettingDegrees {
    private static final int BEST = 20;
    private static final int VOICES_OF_MEETING = 3;

    private SettingDegrees() {}

    /** From 0 to 1 for each {@link Setting}. */
    static double[] of(SearchContext search, List<Candidate> gathered) {
        List<Candidate> best = gathered.stream()
                .sorted(Comparator.comparingDouble(candidate -> -candidate.plain))
                .limit(BEST)
                .toList();
        SpaceView space = search.space;
        Set<String> voices = new HashSet<>();
        double facts = 0;
        double meeting = 0;
        double length = 0;
        for (Candidate candidate : best) {
            if (!candidate.turn) {
                facts++;
                continue;
            }
            int next = candidate.around(search)[2];
            voices.add(space.speaker(candidate.node));
            voices.add(space.speaker(next == Hierarchy.NONE ? candidate.node : next));
            length += Math.max(space.length(candidate.node), next == Hierarchy.NONE ? 0 : space.length(next));
            meeting += ramp(
                    space.timeline().size(search.session(candidate.node)) / search.weights.of(Weight.LONG_SESSION), 3);
        }
        // A user, an assistant and its tools hold no meeting.
        voices.removeAll(Set.of("assistant", "tool", "system"));
        double count = Math.max(1, best.size());
        double meets = voices.size() < VOICES_OF_MEETING ? 0 : meeting / count;
        double[] degrees = {
            1,
            meets,
            (1 - meets) * ramp(length / count / search.weights.of(Weight.PAGE), 2.5),
            facts / count,
            search.intent == Intent.LIST ? 1 : 0,
            search.intent == Intent.OVERVIEW ? 1 : 0
        };
        return degrees;
    }

    /** 0 up to 1, and 1 from {@code full} on. */
    private static double ramp(double value, double full) {
        return Math.min(1, Math.log(Math.max(1, value)) / Math.log(full));
    }
}
