package dev.larch.internal.recall.score;

import dev.larch.internal.classify.Act;
import dev.larch.internal.entry.Units;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.life.Updates;
import dev.larch.internal.recall.question.DateMention;
import dev.larch.internal.recall.question.Period;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** Marks the plans that were later moved or called off, whatever is asked. */
record ChangedPlans(SpaceView space, Conflicts conflicts, ZoneId zone) {
    void mark(Candidate candidate) {
        Version version = space.catalog().of(candidate.node);
        for (StoredStatement stored : space.statements().of(version)) {
            for (Updates.Update update :
                    stored.statement().act() == Act.PLAN ? conflicts.updates().of(stored) : List.<Updates.Update>of()) {
                if (update.newer().statement().act() == Act.CANCELLATION) {
                    candidate.outdated = conflicts.pair(update);
                    candidate.remark = remark(update);
                }
            }
        }
    }

    /** A change that names a day which the plan did not is a move. */
    private String remark(Updates.Update update) {
        List<Period> planned = days(update.older());
        List<Period> moved = days(update.newer()).stream()
                .filter(days -> days.first().isAfter(said(update.newer()))
                        && planned.stream().allMatch(was -> was.shared(days) == 0))
                .toList();
        return moved.isEmpty() ? "cancelled on " + said(update.newer()) : "moved to " + moved.get(moved.size() - 1);
    }

    private List<Period> days(StoredStatement stored) {
        return DateMention.said(space.text(stored.version().slot), said(stored)).stream()
                .map(date -> date.periods().get(0))
                .toList();
    }

    private LocalDate said(StoredStatement stored) {
        return LocalDate.ofInstant(Units.instant(stored.version().time), zone);
    }
}
