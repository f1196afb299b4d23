package dev.larch.internal.recall.score;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.state.Role;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Negation;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the latest news of a subject that no attribute tracks: "They can't come after all" has the last word on a
 * visit. A question about the present makes a change likely, so less evidence will do here than when a memory is stored.
 */
final class LastWord {
    /** How many of the best hits are read. */
    static final int AMONG = 8;

    private static final double CHANGE = 0.25;
    private static final int RARE = 3;
    private static final Pattern STILL = Pattern.compile("(?i)(?<![\\p{L}\\d])(?:still|any ?more)\\b");

    private final SpaceView state;
    private final Question question;
    private final Classifier classifier;
    private final boolean doubts;

    LastWord(Scope scope, Question question) {
        this.state = scope.state();
        this.question = question;
        doubts = STILL.matcher(question.text()).find();
        classifier = Classifier.of(state.settings().embedder());
    }

    /** The hit that should go before the first of these, if any. {@code near} are those that score about as well. */
    Optional<Version> among(List<Version> hits, List<Version> near) {
        Version first = hits.stream()
                .filter(hit -> Role.of(hit.speaker) != Role.MACHINE)
                .findFirst()
                .orElse(hits.get(0));
        // A cancellation gives its reasons, and later news of those is no news of the plan.
        boolean settled = isKnownChange(first);
        Set<String> subject = subject(first, !settled && (doubts || question.asksWhen()));
        return hits.stream()
                .filter(hit -> hit.time > first.time && hit.speaker.equals(first.speaker))
                .filter(hit -> (!settled && near.contains(hit) && isKnownChange(hit)) || mayChange(hit, subject))
                .max(Version::compare);
    }

    /**
     * The terms of the best hit that the question has too, or that hardly another memory has. Other people's affairs are
     * left to the stricter test.
     */
    private Set<String> subject(Version first, boolean withRare) {
        if (first.leaves != 1 || (!question.aboutAsker() && !doubts)) {
            return Set.of();
        }
        Set<String> subject = new HashSet<>(Terms.of(state.text(first.slot)));
        subject.removeIf(term -> Question.isWeak(term)
                || Trait.isTime(term)
                || !(question.terms().contains(term)
                        || (withRare && state.terms().frequency(term) <= RARE)));
        state.statements().persons().keySet().forEach(person -> subject.removeAll(Terms.of(person)));
        return subject;
    }

    private boolean isKnownChange(Version version) {
        return state.statements().of(version).stream()
                .anyMatch(stored ->
                        stored.statement().isOtherChange() && !state.profile().isDismissed(stored));
    }

    private boolean mayChange(Version version, Set<String> subject) {
        if (subject.isEmpty() || version.leaves != 1) {
            return false;
        }
        String text = state.text(version.slot);
        return Sentences.of(text).stream()
                .map(span -> span.of(text))
                .filter(sentence -> !sentence.endsWith("?") && !Collections.disjoint(subject, Terms.of(sentence)))
                .anyMatch(sentence -> {
                    Labels labels = classifier.labels(sentence, state.topics().centroid(version.slot));
                    float unchanged =
                            Math.min(labels.of(Phase.STATE), labels.byWording().of(Phase.STATE));
                    return labels.english()
                            && labels.of(Act.WISH) < CHANGE
                            && (1 - unchanged >= CHANGE || (doubts && Negation.in(sentence)));
                });
    }
}
