package dev.larch.internal.state;

import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.internal.entry.Units;
import dev.larch.internal.filter.Condition;
import dev.larch.internal.filter.FieldKeys;
import dev.larch.internal.text.ExactWords;
import dev.larch.internal.text.Postings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter set against a space's indexes. Unlike a {@link Scope}, it sees versions that no longer hold. For one thread. */
public final class Selection {
    /** One index's answer: at most so many versions, among them all that pass, in any order. */
    record Candidates(int most, Supplier<Stream<Version>> versions) {}

    private final SpaceView state;
    private final long from;
    private final long until;
    private final @Nullable Set<String> speakers;
    private final @Nullable Set<String> sessions;
    private final List<List<String>> phrases;
    private final @Nullable IntPredicate hasPhrases;
    private final List<List<Postings>> clauses = new ArrayList<>();
    private final @Nullable Predicate<Memory> rest;

    public Selection(SpaceView state, Filter filter) {
        this(state, filter, Long.MAX_VALUE);
    }

    /** The same, of the versions from before a time. */
    Selection(SpaceView state, Filter filter, long before) {
        this.state = state;
        from = filter.from().map(Units::micros).orElse(Long.MIN_VALUE);
        until = Math.min(filter.until().map(Units::micros).orElse(Long.MAX_VALUE), before);
        speakers = filter.speakers().orElse(null);
        sessions = filter.sessions().orElse(null);
        phrases = filter.phrases().stream().map(ExactWords::of).toList();
        hasPhrases = phrases.stream()
                .map(phrase -> state.phrases().having(phrase))
                .reduce(IntPredicate::and)
                .orElse(null);
        Optional<Condition> condition = filter.condition().map(Condition::of);
        for (Set<Long> keys : condition.map(Condition::clauses).orElse(List.of())) {
            clauses.add(slotsOf(keys.stream().mapToLong(Long::longValue)));
        }
        rest = condition.map(Condition::rest).orElse(null);
    }

    private List<Postings> slotsOf(LongStream keys) {
        return keys.mapToObj(state.fields()::slots).toList();
    }

    /** Whether every version passes. */
    public boolean isOpen() {
        return from == Long.MIN_VALUE
                && until == Long.MAX_VALUE
                && speakers == null
                && sessions == null
                && hasPhrases == null
                && clauses.isEmpty()
                && rest == null;
    }

    /** Whether a version passes all that can be tested without reading it. */
    boolean allows(Version version) {
        if (version.time < from
                || version.time >= until
                || (speakers != null && !speakers.contains(version.speaker))
                || (sessions != null && !sessions.contains(version.session))) {
            return false;
        }
        for (int i = 0; i < clauses.size(); i++) {
            if (!anyHas(clauses.get(i), version.slot)) {
                return false;
            }
        }
        return hasPhrases == null || hasPhrases.test(version.slot);
    }

    private static boolean anyHas(List<Postings> lists, int slot) {
        for (int i = 0; i < lists.size(); i++) {
            if (lists.get(i).contains(slot)) {
                return true;
            }
        }
        return false;
    }

    /** Whether {@link #allows} is not the whole test. */
    boolean reads() {
        return rest != null;
    }

    boolean passesReading(Version version) {
        return rest == null || rest.test(state.memory(version));
    }

    /** Every version that passes, in any order. */
    public Stream<Version> versions() {
        return fewest().versions().get().filter(version -> allows(version) && passesReading(version));
    }

    /** The shortest answer of any index. */
    Candidates fewest() {
        List<Version> latest = inRange(state.catalog().inTimeOrder());
        List<Version> earlier = inRange(state.catalog().superseded());
        int inTime = latest.size() + earlier.size();
        return fewestButForTime()
                .filter(listed -> listed.most() < inTime)
                .orElse(new Candidates(inTime, () -> Stream.concat(latest.stream(), earlier.stream())));
    }

    /** Empty if the filter has nothing indexed but its range of time. */
    Optional<Candidates> fewestButForTime() {
        List<Candidates> all = new ArrayList<>();
        clauses.forEach(lists -> all.add(anyOf(lists)));
        if (speakers != null) {
            all.add(anyOf(slotsOf(speakers.stream().mapToLong(FieldKeys::speaker))));
        }
        if (sessions != null) {
            all.add(anyOf(slotsOf(sessions.stream().mapToLong(FieldKeys::session))));
        }
        if (!phrases.isEmpty()) {
            List<String> words = phrases.stream().flatMap(List::stream).toList();
            all.add(new Candidates(
                    state.phrases().mostCandidates(words),
                    () -> state.phrases().candidates(words).mapToObj(state.catalog()::of)));
        }
        return all.stream().min(Comparator.comparingInt(Candidates::most));
    }

    private Candidates anyOf(List<Postings> lists) {
        return new Candidates(lists.stream().mapToInt(Postings::size).sum(), () -> {
            IntStream slots = lists.stream()
                    .flatMapToInt(list -> IntStream.range(0, list.size()).map(list::leaf));
            return (lists.size() > 1 ? slots.distinct() : slots).mapToObj(state.catalog()::of);
        });
    }

    /** Those of some versions in time order that are in the filter's range. */
    List<Version> inRange(List<Version> versions) {
        List<Version> onward = versions.subList(Listing.first(versions, one -> one.time >= from), versions.size());
        return onward.subList(0, Listing.first(onward, one -> one.time >= until));
    }
}
