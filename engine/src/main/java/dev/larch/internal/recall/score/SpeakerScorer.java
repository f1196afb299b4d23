package dev.larch.internal.recall.score;

import dev.larch.internal.recall.question.Cue;
import dev.larch.internal.recall.source.NamedSpeakers;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import java.util.List;

/** Whether a memory is by or about someone whom the question names. People mostly tell of themselves. */
public final class SpeakerScorer implements Scorer {
    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        NamedSpeakers speakers = pool.search.speakers;
        ReadOnlyTermIndex index = pool.search.space.terms();
        Postings user = index.spokenBy("user");
        Postings assistant = index.spokenBy(Terms.of("assistant").get(0));
        boolean addressed = pool.search.question.has(Cue.RECALLS_ADDRESSEE);
        for (Candidate candidate : candidates) {
            int leaf = candidate.node;
            Weight earned = speakers.weightOf(leaf);
            if (earned == null && speakers.isMentionedIn(leaf, candidate.turn)) {
                earned = candidate.turn ? Weight.MENTION : Weight.SUBJECT;
            }
            if (earned != null) {
                pool.add(candidate, earned, 1);
            }
            pool.add(
                    candidate,
                    Weight.SUBJECT_OF_SELF,
                    earned == Weight.SUBJECT && (!candidate.turn || index.has(leaf, Trait.FIRST_PERSON)));
            // "User Interface" is a speaker too, but only a chat has an assistant beside its user.
            pool.add(candidate, Weight.USER, assistant.size() > 0 && (!candidate.turn || user.contains(leaf)));
            pool.add(candidate, Weight.ADDRESSEE, addressed && assistant.contains(leaf));
        }
    }
}
