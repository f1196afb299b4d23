package dev.larch.internal.recall.score;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.entry.Units;
import dev.larch.internal.life.ConflictRelevance;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.life.Updates;
import dev.larch.internal.recall.question.Period;
import dev.larch.internal.recall.question.ProperName;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Terms;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads whether a question is about what holds now or what held once, and says which statements answer it. */
final class WhatHolds {
    private static final double ASKS_FOR = 0.5;
    private static final double BY_WORDING = 0.25;
    private static final int YEARS_BACK = 1;
    private static final Set<String> EARLIER =
            Set.copyOf(Terms.of("previous previously former formerly earlier originally"));

    /** What a conflict does to a ranking. */
    enum Effect {
        NONE,
        MARK,
        NEWER_FIRST
    }

    private final SpaceView state;
    private final Question question;
    private final Conflicts conflicts;
    private final Updates updates;
    private final ConflictRelevance relevance;
    private final Labels labels;
    private final @Nullable Attribute attribute;
    private final boolean past;

    /** The end of the period that the question names. */
    private final OptionalLong until;

    WhatHolds(SpaceView state, Conflicts conflicts, Question question) {
        this.state = state;
        this.question = question;
        this.conflicts = conflicts;
        updates = conflicts.updates();
        relevance = new ConflictRelevance(question.terms(), question.checksValue());
        labels = question.labels();
        attribute = labels.english() && labels.of(Act.ASK_NOW) + labels.of(Act.ASK_PAST) >= ASKS_FOR
                ? labels.attributes(ASKS_FOR).stream()
                        .filter(asked -> labels.byWording().of(asked) >= BY_WORDING)
                        .max(Comparator.comparingDouble(labels::of))
                        .orElse(null)
                : null;
        past = labels.english() && labels.of(Act.ASK_PAST) > labels.of(Act.ASK_NOW) && labels.of(Act.ASK_PAST) >= 0.3;
        until = endOfPeriod(question);
    }

    private static OptionalLong endOfPeriod(Question question) {
        ZonedDateTime now = question.times().now();
        return question.times().periods(now.getYear() - YEARS_BACK, now.getYear()).stream()
                .filter(period -> !period.end().isAfter(now.toLocalDate()))
                .map(Period::end)
                .mapToLong(end -> Units.micros(end.atStartOfDay(now.getZone()).toInstant()))
                .max();
    }

    boolean asksNow() {
        return labels.english() && labels.of(Act.ASK_NOW) >= ASKS_FOR;
    }

    /** The statements that give the attribute that is asked for, best first. */
    List<Version> answers() {
        Optional<String> person = attribute == null ? Optional.empty() : person();
        if (attribute == null || person.isEmpty() || question.asksWhen()) {
            return List.of();
        }
        List<StoredStatement> found =
                past ? earlier(person.get(), attribute) : updates.current(person.get(), attribute);
        return found.stream()
                .sorted(Comparator.comparing(stored -> past || !isNamed(stored)))
                .map(StoredStatement::version)
                .distinct()
                .toList();
    }

    /** The value in force at the end of the period, or with none the one before the present. */
    private List<StoredStatement> earlier(String person, Attribute asked) {
        List<StoredStatement> history = new ArrayList<>(updates.history(person, asked));
        Collections.reverse(history);
        return history.stream()
                .filter(stored -> stored.statement().phase() != Phase.END && updates.givesValue(stored, asked))
                .filter(stored -> until.isPresent()
                        ? stored.version().time < until.getAsLong()
                        : updates.of(stored, asked).isPresent())
                // "Where did I work before Globex?" is not answered by Globex.
                .filter(stored -> until.isPresent()
                        || !isNamed(stored)
                        || !question.text().contains(" before "))
                .limit(1)
                .toList();
    }

    /** Whether a statement has a name that the question has, be it Acme, IBM or C#. */
    private boolean isNamed(StoredStatement stored) {
        List<String> terms = Terms.of(stored.text(state));
        return question.words().stream()
                .filter(word -> word.start() > 0
                        && Character.isUpperCase(question.text().charAt(word.start())))
                .anyMatch(word -> terms.contains(word.term()));
    }

    /** A speaker whom the question names, or else the one who asks. */
    private Optional<String> person() {
        Set<String> persons = state.statements().persons().keySet();
        Optional<String> named = question.names().stream()
                .map(ProperName::written)
                .map(name -> name.replaceFirst("['’]s$", ""))
                .filter(persons::contains)
                .findFirst();
        return named.isPresent() || !(question.aboutAsker() || question.names().isEmpty()) ? named : Optional.of("");
    }

    /** Those first that leave the question's words alone, since a change of those may be a change of subject. */
    List<Conflicts.Pair> outdating(Version version) {
        return conflicts.outdating(version).stream()
                .sorted(Comparator.comparing(pair -> pair.update() == null
                        && !Collections.disjoint(
                                question.terms(), Terms.of(pair.difference().was()))))
                .toList();
    }

    Effect effect(Conflicts.Pair conflict) {
        // The older one was what held at the time that is asked about.
        if (until.isPresent() && conflict.newer().time >= until.getAsLong()) {
            return Effect.NONE;
        }
        if (past
                && ((attribute != null && person().isPresent())
                        || question.terms().stream().anyMatch(EARLIER::contains))) {
            return Effect.NONE;
        }
        Updates.Update update = conflict.update();
        if (update == null) {
            boolean bears = relevance.holds(
                    state.text(conflict.older().slot), state.text(conflict.newer().slot), conflict.difference());
            return bears ? Effect.NEWER_FIRST : Effect.NONE;
        }
        if (past) {
            return Effect.NONE;
        }
        if (update.attribute() == null ? asksNow() : update.attribute() == attribute) {
            return Effect.NEWER_FIRST;
        }
        return updates.replacedWhole(conflict.older()) ? Effect.MARK : Effect.NONE;
    }
}
