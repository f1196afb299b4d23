package dev.larch.internal.summary;

import dev.larch.Memory;
import dev.larch.internal.entry.Units;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.regex.Pattern;

/** Memories as lines of a prompt. Each stays on one line, so that a memory cannot pass for a second one. */
public record Lines(ZoneId zone) {
    private static final Pattern BREAKS = Pattern.compile("[\\s\\p{Cc}\\u2028\\u2029]+");

    /** In the space's zone, or else the clock's. */
    public static Lines of(SpaceView state, Clock clock) {
        return new Lines(state.profile().zone().orElse(clock.getZone()));
    }

    public static String oneLine(String text) {
        return BREAKS.matcher(text).replaceAll(" ").strip();
    }

    public static String attributed(String speaker, String text) {
        return oneLine(speaker.isEmpty() ? text : speaker + ": " + text);
    }

    public String date(long time) {
        return LocalDate.ofInstant(Units.instant(time), zone).toString();
    }

    /** {@code [2024-03-08] Ada: I moved to Lisbon.} */
    public String of(Version version, String text) {
        return "[" + date(version.time) + "] " + attributed(version.speaker, text);
    }

    /** A memory with some or all of its text. */
    public String of(Memory memory, String text) {
        String attachment = memory.attachment()
                .map(uri -> " (" + memory.mediaType() + " at " + uri + ")")
                .orElse("");
        return "[" + date(Units.micros(memory.time())) + "] " + attributed(memory.speaker(), text + attachment);
    }
}
