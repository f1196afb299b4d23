package dev.larch.internal.space;

import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.Page;
import dev.larch.internal.entry.Units;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one page of a listing. A cursor is a place in the order of time and arrival, and not a memory, so it holds
 * whatever becomes of the memory that ended the page before.
 */
final class PageReader {
    /** A thousand of the largest memories fit in no heap. */
    private static final int FULL_PAGE = 6_000_000;

    private static final int READS_PER_HOLD = 256;

    private final Filter filter;
    private final int limit;
    private final List<Memory> taken = new ArrayList<>();
    private long size;
    private @Nullable Place passed;
    private boolean more;

    private record Listed(List<Memory> memories, Optional<String> next) implements Page {}

    /** Slots count arrivals within one birth of a space. */
    private record Place(long time, int slot, long birth) {
        private static final int BYTES = 20;

        static Place of(String cursor) {
            try {
                ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
                if (bytes.remaining() == BYTES) {
                    return new Place(bytes.getLong(), bytes.getInt(), bytes.getLong());
                }
            } catch (IllegalArgumentException notBase64) {
                // Refused below, in the listing's own words.
            }
            throw new IllegalArgumentException(
                    "The cursor is not one of this listing's. Pass the \"next\" of the page before.");
        }

        String cursor() {
            ByteBuffer bytes =
                    ByteBuffer.allocate(BYTES).putLong(time).putInt(slot).putLong(birth);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
        }

        /** A space that was made anew has numbered its arrivals again, so the ties of this time all come again. */
        Predicate<Version> isPassedBy(SpaceView state) {
            int last = birth == state.settings().birth() ? slot : -1;
            return version -> version.time > time || (version.time == time && version.slot > last);
        }
    }

    PageReader(Filter filter, String cursor, int limit) {
        this.filter = filter;
        this.limit = Limits.range("limit", limit, 1, Integer.MAX_VALUE);
        this.passed = cursor.isEmpty() ? null : Place.of(cursor);
    }

    /** {@code listed} gives the versions that a scope allows in time order, from the first that passes a test. */
    Page read(Space space, BiFunction<Scope, Predicate<Version>, Stream<Version>> listed) {
        boolean done = false;
        while (!done) {
            done = space.read(current -> advance(current, listed));
        }
        return new Listed(
                List.copyOf(taken), Optional.ofNullable(more ? passed : null).map(Place::cursor));
    }

    /** Returns false to let waiting writers in, when a filter has made it read many memories. */
    private boolean advance(Scope current, BiFunction<Scope, Predicate<Version>, Stream<Version>> listed) {
        SpaceView state = current.state();
        Scope scope = new Scope(state, filter, Units.instant(current.now()), false);
        int readInVain = 0;
        Iterator<Version> rest = listed.apply(scope, passed == null ? any -> true : passed.isPassedBy(state))
                .iterator();
        while (rest.hasNext()) {
            Version version = rest.next();
            if (readInVain == READS_PER_HOLD) {
                return false;
            }
            if (scope.contains(version)) {
                more = taken.size() == limit || size >= FULL_PAGE;
                if (more) {
                    return true;
                }
                Memory memory = state.memory(version);
                taken.add(memory);
                size += Pager.size(memory);
            } else {
                readInVain++;
            }
            passed = new Place(version.time, version.slot, state.settings().birth());
        }
        return true;
    }
}
