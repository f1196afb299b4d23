package dev.larch.internal.state;

import dev.larch.Filter;
import dev.larch.internal.entry.Units;
import dev.larch.internal.text.ExactWords;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds current memories in time order, among those that a filter can match. */
public final class Listing {
    private Listing() {}

    /** The latest versions in a filter's range of time that have the words of its phrases, oldest first. */
    public static List<Version> inRange(SpaceView state, Filter filter) {
        List<Version> all = filter.phrases().isEmpty()
                ? state.catalog().inTimeOrder()
                : withWords(state, filter)
                        .filter(version -> version.later == null)
                        .sorted(Version::compare)
                        .toList();
        int from = filter.from().map(time -> firstAt(all, Units.micros(time))).orElse(0);
        return all.subList(
                from,
                filter.until().map(time -> firstAt(all, Units.micros(time) + 1)).orElse(all.size()));
    }

    /** Every version, earlier ones too, that has the words of a filter's phrases in any order. */
    public static Stream<Version> withWords(SpaceView state, Filter filter) {
        List<String> words = filter.phrases().stream()
                .flatMap(phrase -> ExactWords.of(phrase).stream())
                .toList();
        return words.isEmpty()
                ? state.catalog().all().stream()
                : state.phrases().candidates(words).mapToObj(state.catalog()::of);
    }

    /** Tests whether a slot has all of a filter's phrases; empty if it has none. */
    public static Optional<IntPredicate> phraseTest(SpaceView state, Filter filter) {
        return filter.phrases().stream()
                .map(ExactWords::of)
                .map(state.phrases()::having)
                .reduce(IntPredicate::and);
    }

    /** Those of some versions in time order that come after a time and, at that time, after a slot. */
    public static List<Version> after(List<Version> versions, long time, int slot) {
        int first = first(versions, version -> version.time > time || (version.time == time && version.slot > slot));
        return versions.subList(first, versions.size());
    }

    private static int firstAt(List<Version> versions, long time) {
        return first(versions, version -> version.time >= time);
    }

    private static int first(List<Version> versions, Predicate<Version> fromSomePointOn) {
        int low = 0;
        int high = versions.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (!fromSomePointOn.test(versions.get(middle))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Offers the versions in scope, newest first, until the taker says that it wants no more. */
    public static void backwards(Scope scope, Filter filter, Predicate<Version> taker) {
        List<Version> versions = inRange(scope.state(), filter);
        Set<String> sessions =
                filter.sessions().filter(names -> !names.contains("")).orElse(null);
        int unseen = sessions == null
                ? versions.size()
                : sessions.stream()
                        .mapToInt(scope.state().catalog()::sessionSize)
                        .sum();
        for (int i = versions.size() - 1; i >= 0 && unseen > 0; i--) {
            Version version = versions.get(i);
            unseen -= sessions == null || sessions.contains(version.session) ? 1 : 0;
            if (scope.contains(version) && !taker.test(version)) {
                return;
            }
        }
    }
}
