package dev.larch.internal.derive;

import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.Profiler;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.entry.Change.Profiled;
import dev.larch.internal.entry.WrittenFact;
import dev.larch.internal.model.Models;
import dev.larch.internal.profile.FactCheck;
import dev.larch.internal.state.ProfileState;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Role;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.Version;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows the profiler each person's turns that it has not read, a batch at a time and in order of arrival. */
final class ModelProfile implements Derivation {
    private static final int BATCH = 16;
    private static final int MOST_PASSED = 4_096;
    private static final int MOST_KEYS = 40;
    private static final int TRIES = 3;

    /** How long less than a batch waits for more. The user's own sentences stand in meanwhile. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** {@code last} is the last version that was looked at, or null if there is none. */
    private record Batch(List<Memory> turns, @Nullable Version last, boolean more, List<String> keys) {}

    private final Spaces spaces;
    private final Models models;
    private final Clock clock;
    private final Map<String, Instant> waitingSince = new ConcurrentHashMap<>();
    private final Map<String, Integer> failures = new ConcurrentHashMap<>();

    ModelProfile(Spaces spaces, Models models, Clock clock) {
        this.spaces = spaces;
        this.models = models;
        this.clock = clock;
    }

    @Override
    public Optional<Duration> run(String space, boolean complete, BooleanSupplier busy) {
        Batch batch;
        do {
            batch = spaces.read(space, ModelProfile::next);
            if (batch.last() == null || (batch.turns().isEmpty() && !batch.more())) {
                return Optional.empty();
            }
            Instant due = waitingSince
                    .computeIfAbsent(space, unused -> clock.instant())
                    .plus(PATIENCE);
            if (!batch.more() && !complete && clock.instant().isBefore(due)) {
                return Optional.of(PATIENCE);
            }
            waitingSince.remove(space);
            profile(space, batch, batch.last());
        } while (complete && batch.more());
        return batch.more() ? Optional.of(Duration.ZERO) : Optional.empty();
    }

    private static Batch next(SpaceView state) {
        List<Memory> turns = new ArrayList<>();
        Version last = null;
        int slot = state.profile().unreadFrom();
        for (int passed = 0; slot < state.leafLimit() && turns.size() < BATCH && passed < MOST_PASSED; slot++) {
            Version version = state.catalog().at(slot);
            if (version != null) {
                last = version;
                passed++;
                Memory turn = state.records().memory(version).build();
                if (isWorthReading(turn, version, state)) {
                    turns.add(turn);
                }
            }
        }
        Stream<String> used = state.profile().newestFacts().stream()
                .limit(4L * MOST_KEYS)
                .flatMap(place -> place.getValue().stream().map(WrittenFact::key));
        List<String> keys = Stream.concat(
                        Arrays.stream(Attribute.values())
                                .filter(attribute -> !attribute.isInstruction())
                                .map(Attribute::key),
                        used)
                .filter(key -> !key.isEmpty())
                .distinct()
                .limit(MOST_KEYS)
                .toList();
        return new Batch(turns, last, turns.size() == BATCH || slot < state.leafLimit(), keys);
    }

    /** A correction is the user's last word on its entry. */
    private static boolean isWorthReading(Memory turn, Version version, SpaceView state) {
        return version.leaves > 0
                && !version.retired()
                && Role.of(turn) != Role.MACHINE
                && turn.tags().stream().noneMatch(ProfileTags::isCorrection)
                && (version.leaves == 1 || !state.statements().of(version).isEmpty());
    }

    /** A batch that fails again and again is passed over, or it would hold up all that come after it. */
    private void profile(String space, Batch batch, Version last) {
        try {
            store(space, batch.turns().isEmpty() ? List.of() : models.facts(batch.turns(), batch.keys()), batch, last);
            failures.remove(space);
        } catch (LarchException e) {
            if (e.reason() == LarchException.Reason.MODEL && failures.merge(space, 1, Integer::sum) >= TRIES) {
                failures.remove(space);
                store(space, List.of(), batch, last);
            }
            throw e;
        }
    }

    /** If another replica was quicker, or the last turn is gone, the next run starts from what is then unread. */
    private void store(String space, List<Profiler.Fact> facts, Batch batch, Version last) {
        spaces.write(space, (state, changes) -> {
            Version there = state.catalog().at(last.slot);
            List<Memory> unread = batch.turns().stream()
                    .filter(turn -> !state.has(turn.id())
                            || state.require(turn.id()).asOf(turn.version()).slot
                                    >= state.profile().unreadFrom())
                    .toList();
            List<WrittenFact> checked = facts.stream()
                    .flatMap(fact -> FactCheck.of(fact, unread, state).stream())
                    .distinct()
                    .toList();
            return there != null
                    && there.id.equals(last.id)
                    && last.slot >= state.profile().unreadFrom()
                    && changes.add(new Profiled(ProfileState.source(last), checked));
        });
    }
}
