package dev.larch.cli.shell;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people type them. */
public final class Durations {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,8}) ?([smhdw])");

    private Durations() {}

    public static boolean isDuration(String text) {
        return DURATION.matcher(text).matches();
    }

    public static Duration parse(String text) {
        Matcher duration = DURATION.matcher(text);
        if (!duration.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a duration such as 90s, 15m, 12h, 30d or 2w");
        }
        long count = Long.parseLong(duration.group(1));
        return switch (duration.group(2)) {
            case "s" -> Duration.ofSeconds(count);
            case "m" -> Duration.ofMinutes(count);
            case "h" -> Duration.ofHours(count);
            case "d" -> Duration.ofDays(count);
            default -> Duration.ofDays(7 * count);
        };
    }
}
