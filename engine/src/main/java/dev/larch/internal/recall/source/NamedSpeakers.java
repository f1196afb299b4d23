package dev.larch.internal.recall.source;

import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The speakers whom a question names. The first is taken as its subject. */
public final class NamedSpeakers {
    private static final int MAX_SPEAKERS = 4;

    /** The question's different terms, without the name of its subject. */
    public final List<String> otherTerms = new ArrayList<>();

    private final List<Postings> speakers = new ArrayList<>();
    private @Nullable Postings mentions;

    NamedSpeakers(ReadOnlyTermIndex index, Question question, boolean used) {
        for (Word word : question.words()) {
            Postings spoken = index.spokenBy(word.term());
            // "Mark" is a speaker and "mark" a verb, unless it is written so seldom that it is a name typed in haste.
            boolean mayBeName = !Character.isLowerCase(question.text().codePointAt(word.start()))
                    || index.frequency(word.term()) <= spoken.size();
            boolean isSpeaker = used && mayBeName && spoken.size() > 0 && speakers.size() < MAX_SPEAKERS;
            if (isSpeaker && speakers.isEmpty()) {
                mentions = index.postings(word.term());
            } else {
                otherTerms.add(word.term());
            }
            if (isSpeaker) {
                speakers.add(spoken);
            }
        }
        if (used && speakers.isEmpty() && question.aboutAsker()) {
            // Chat APIs all call the asker "user".
            speakers.add(index.spokenBy("user"));
        }
    }

    /** The weight that a leaf earns by who said it; null for none. */
    public @Nullable Weight weightOf(int leaf) {
        for (int i = 0; i < speakers.size(); i++) {
            if (speakers.get(i).contains(leaf)) {
                return i == 0 ? Weight.SUBJECT : Weight.OTHER_SPEAKER;
            }
        }
        return null;
    }

    /** Whether the question names a speaker of this space. */
    public boolean any() {
        return mentions != null;
    }

    /** Whether a leaf speaks of the subject. If that is the asker, any fact is taken to, and no turn. */
    public boolean isMentionedIn(int leaf, boolean turn) {
        return mentions != null
                ? mentions.contains(leaf)
                : !turn && !speakers.isEmpty() && speakers.get(0).size() > 0;
    }
}
