package dev.larch.internal.write;

import dev.larch.Memory;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Tells a correction of a memory from news under its id. Dated now, a correction would outdo all that came since. */
final class Corrections {
    private static final int LONGEST_TYPO = 2;
    private static final int SHORTEST_RESPELT = 12;

    private Corrections() {}

    /** A new version, with what it keeps of the latest: the profile's tags, and its time if it is a correction. */
    static Memory nextVersion(SpaceView state, Memory latest, Memory given, Instant now) {
        Memory.Builder next = given.toBuilder();
        List<String> kept = latest.tags().stream().filter(ProfileTags::isOwn).toList();
        if (!kept.isEmpty()) {
            next.tags(Stream.concat(given.tags().stream(), kept.stream())
                    .distinct()
                    .toList());
        }
        Version stored = state.catalog().latest(latest.id());
        boolean mayCorrect = !given.hasTime()
                && !given.id().isEmpty()
                && given.expires().map(latest.time()::isBefore).orElse(true);
        if (mayCorrect && stored != null && (respells(latest.text(), given.text()) || isHistory(stored, state, now))) {
            next.time(latest.time());
        }
        return next.build();
    }

    private static boolean isHistory(Version version, SpaceView state, Instant now) {
        return version.retired()
                || new Conflicts(Scope.current(state, now))
                        .of(version).stream().anyMatch(pair -> pair.older().equals(version));
    }

    /** Another digit is another fact. */
    private static boolean respells(String old, String text) {
        int shorter = Math.min(old.length(), text.length());
        int head = 0;
        while (head < shorter && old.charAt(head) == text.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail)) {
            tail++;
        }
        String was = old.substring(head, old.length() - tail);
        String is = text.substring(head, text.length() - tail);
        return shorter >= SHORTEST_RESPELT
                && !(was + is).isEmpty()
                && Math.max(was.length(), is.length()) <= LONGEST_TYPO
                && (was + is).chars().allMatch(c -> c < 0x800 && (Character.isLetter(c) || " .,'!".indexOf(c) >= 0));
    }
}
