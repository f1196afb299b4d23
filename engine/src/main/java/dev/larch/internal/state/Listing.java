package dev.larch.internal.state;

import dev.larch.Filter;
import dev.larch.internal.entry.Units;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds current memories in time order, among those that a filter can match. */
public final class Listing {
    private Listing() {}

    /** The latest versions in a filter's range of time, oldest first. */
    public static List<Version> inRange(SpaceView state, Filter filter) {
        List<Version> all = state.catalog().inTimeOrder();
        int from = filter.from().map(time -> firstAt(all, Units.micros(time))).orElse(0);
        return all.subList(
                from,
                filter.until().map(time -> firstAt(all, Units.micros(time) + 1)).orElse(all.size()));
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
