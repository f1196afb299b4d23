package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.NamedSpeakers;
import dev.larch.internal.recall.weight.Weight;
import java.util.List;

/** Whether a memory is by or about someone whom the question names. People mostly tell of themselves. */
public final class SpeakerScorer implements Scorer {
    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        NamedSpeakers speakers = pool.search.speakers;
        for (Candidate candidate : candidates) {
            Weight earned = speakers.weightOf(candidate.node);
            if (earned == null && speakers.isMentionedIn(candidate.node, candidate.turn)) {
                earned = candidate.turn ? Weight.MENTION : Weight.SUBJECT;
            }
            if (earned != null) {
                pool.add(candidate, earned, 1);
            }
        }
    }
}
