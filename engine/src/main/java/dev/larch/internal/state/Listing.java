package dev.larch.internal.state;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the latest versions that a scope {@link Scope#allows allows}, in time order and only as far as they are taken.
 *
 * <p>Going along the time order is quick if many pass, and sorting what an index lists is quick if few do. So a listing
 * goes along for as many steps as the index has candidates, and only then asks it for the rest.
 */
public final class Listing {
    private Listing() {}

    /** Oldest first. */
    public static Stream<Version> forwards(Scope scope) {
        return forwards(scope, version -> true);
    }

    /** The same from the first that passes a test, which all later ones pass too. */
    public static Stream<Version> forwards(Scope scope, Predicate<Version> begun) {
        List<Version> range = range(scope);
        int start = first(range, begun);
        return list(scope, range.size() - start, step -> range.get(start + step), Version::compare);
    }

    /** Offers the versions in scope, newest first, until the taker says that it wants no more. */
    public static void backwards(Scope scope, Predicate<Version> taker) {
        List<Version> range = range(scope);
        Stream<Version> newestFirst =
                list(scope, range.size(), step -> range.get(range.size() - 1 - step), (a, b) -> Version.compare(b, a));
        boolean unused = newestFirst.filter(scope::contains).allMatch(taker);
    }

    private static List<Version> range(Scope scope) {
        return scope.selection().inRange(scope.state().catalog().inTimeOrder());
    }

    private static Stream<Version> list(Scope scope, int steps, IntFunction<Version> at, Comparator<Version> order) {
        Selection.Candidates few = scope.selection()
                .fewestButForTime()
                .filter(candidates -> candidates.most() < steps / 2)
                .orElse(null);
        if (few == null) {
            return IntStream.range(0, steps).mapToObj(at).filter(scope::allows);
        }
        Version next = at.apply(few.most());
        return Stream.concat(
                IntStream.range(0, few.most()).mapToObj(at).filter(scope::allows),
                Stream.of(few)
                        .flatMap(candidates -> candidates
                                .versions()
                                .get()
                                .filter(version -> version.later() == null
                                        && order.compare(version, next) >= 0
                                        && scope.allows(version))
                                .sorted(order)));
    }

    static int first(List<Version> versions, Predicate<Version> fromSomePointOn) {
        return first(versions.size(), position -> fromSomePointOn.test(versions.get(position)));
    }

    /** The first position below a size that passes a test, or the size. The last is tried first, for appends. */
    static int first(int size, IntPredicate fromSomePointOn) {
        int low = size > 0 && !fromSomePointOn.test(size - 1) ? size : 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (!fromSomePointOn.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
