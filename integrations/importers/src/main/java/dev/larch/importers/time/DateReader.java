package dev.larch.importers.time;

import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.file.Remedy;
import dev.larch.importers.json.EnumNames;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file's times, and tells from all of them whether 01/02/24 has its day or its month first. Until {@link
 * #settle} has been called, such a date is only a guess.
 */
public final class DateReader {
    /** The order of day, month and year. */
    public enum Order {
        DMY,
        MDY,
        YMD
    }

    /** Where a time stands, which tells what a bare number or a strange year means. */
    public enum Place {
        RECORD,
        TABLE,
        CHAT
    }

    public record Reading(Instant time, boolean hasZone) {}

    private static final List<Remedy> ORDERS = EnumNames.all(Order.class).stream()
            .map(order -> new Remedy(Remedy.Option.DATE_ORDER, order))
            .toList();

    private final ZoneId zone;
    private final boolean live;
    private final Set<Order> possible = EnumSet.allOf(Order.class);
    private final Map<Order, LocalDate> latest = new EnumMap<>(Order.class);
    private final Set<Order> unsorted = EnumSet.noneOf(Order.class);
    private @Nullable Order order;
    private String doubt = "";
    private long doubtLine;
    private boolean dotted = true;
    private boolean shortYears;
    private String evidence = "";

    /** A live file is read once, so a date that its predecessors do not settle is refused. */
    public DateReader(@Nullable Order order, ZoneId zone, boolean live) {
        this.order = order;
        this.zone = zone;
        this.live = live;
    }

    /** Reads a time that was typed by itself, in UTC unless it has an offset. */
    public static Instant parse(String text) {
        return parse(text, ZoneOffset.UTC);
    }

    /** As {@link #parse(String)}, in this zone. */
    public static Instant parse(String text, ZoneId zone) {
        TimeParser.Written written = TimeParser.parse(text, Place.RECORD);
        Map<Order, LocalDate> dates = written.dates();
        if (!dates.containsKey(Order.YMD) || dates.size() < 3 || new HashSet<>(dates.values()).size() > 1) {
            throw new IllegalArgumentException("\"" + text + "\" needs its year first, as in 2024-03-08.");
        }
        return new DateReader(Order.YMD, zone, true)
                .read(text, Place.RECORD, "", 0)
                .time();
    }

    /** A text with ASCII digits for any script's, and without invisible marks of direction. */
    public static String plain(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        text.codePoints()
                .filter(c -> Character.getType(c) != Character.FORMAT)
                .forEach(c -> plain.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
        return plain.toString();
    }

    /** Whether a text is a time, in some order of day and month. */
    public static boolean isTime(String text, Place place) {
        return readings(text, place) > 0;
    }

    /** Whether a text is a time that reads the same in every order, and so says nothing about a file's other dates. */
    public static boolean isCertain(String text) {
        return readings(text, Place.RECORD) == 1;
    }

    /** None, one if every order gives the same day, and otherwise more. */
    private static int readings(String text, Place place) {
        try {
            Map<Order, LocalDate> dates = TimeParser.parse(text, place).dates();
            return dates.size() == 3 && new HashSet<>(dates.values()).size() == 1 ? 1 : 2;
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }

    public Reading read(String text, Place place, String file, long line) {
        TimeParser.Written written = TimeParser.parse(text, place);
        LocalDate date = order != null ? written.dates().get(order) : learn(written, text, file, line);
        if (date == null) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a date in the order " + EnumNames.of(Objects.requireNonNull(order)) + ".");
        }
        ZoneId in = written.offset() != null ? written.offset() : zone;
        return new Reading(date.atTime(written.time()).atZone(in).toInstant(), written.offset() != null);
    }

    private LocalDate learn(TimeParser.Written written, String text, String file, long line) {
        Map<Order, LocalDate> dates = written.dates();
        if (Collections.disjoint(possible, dates.keySet())) {
            throw new MalformedInput(
                    file,
                    line,
                    "\"" + text + "\" has day and month in another order than " + evidence
                            + ". Write the dates one way.");
        }
        if (possible.retainAll(dates.keySet())) {
            evidence = "\"" + text + "\" on line " + line;
        }
        dates.forEach((reading, date) -> {
            LocalDate before = latest.put(reading, date);
            if (before != null && date.isBefore(before)) {
                unsorted.add(reading);
            }
        });
        if (!Objects.equals(dates.get(Order.DMY), dates.get(Order.MDY))) {
            dotted &= written.dotted();
            if (doubt.isEmpty()) {
                doubt = text;
                doubtLine = line;
            }
        }
        shortYears |= new HashSet<>(dates.values()).size() > 1;
        if (live) {
            choose(file);
        }
        return Objects.requireNonNull(dates.get(possible.iterator().next()));
    }

    /** Fixes the order once the whole file has been read, and returns what was assumed, if anything. */
    public Optional<String> settle(String file) {
        if (order == null) {
            order = choose(file);
        }
        if (isOpen()) {
            return Optional.of("Dates with dots were read day first; --date-order mdy changes that.");
        }
        return shortYears && possible.contains(Order.YMD) && !unsorted.contains(Order.YMD)
                ? Optional.of("Years of two digits were taken to come last; --date-order ymd changes that.")
                : Optional.empty();
    }

    private boolean isOpen() {
        return !doubt.isEmpty() && possible.containsAll(Set.of(Order.DMY, Order.MDY));
    }

    /** A year of two digits comes last, unless the user says otherwise. Those who write dots put the day first. */
    private Order choose(String file) {
        Order first = possible.iterator().next();
        boolean onlySortedYearFirst =
                possible.contains(Order.YMD) && unsorted.contains(first) && !unsorted.contains(Order.YMD);
        if (first == Order.YMD) {
            throw new MalformedInput(file, evidence + " is no date, unless its year comes first.", ORDERS);
        }
        if (isOpen() && !dotted) {
            throw new MalformedInput(
                    file,
                    doubtLine,
                    "The file does not show whether \"" + doubt + "\" has its day or its month first.",
                    ORDERS);
        }
        if (onlySortedYearFirst && !doubt.isEmpty()) {
            throw new MalformedInput(
                    file,
                    doubtLine,
                    "The file does not show whether \"" + doubt + "\" has its day or its year first.",
                    ORDERS);
        }
        return first;
    }
}
