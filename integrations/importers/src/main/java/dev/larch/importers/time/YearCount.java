package dev.larch.importers.time;

import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.util.Calendar;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.chrono.ChronoLocalDate;
import java.time.chrono.HijrahDate;
import java.time.chrono.JapaneseDate;
import java.time.chrono.JapaneseEra;
import java.time.chrono.MinguoDate;
import java.time.chrono.ThaiBuddhistDate;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The eras and calendars that phones count years in. */
enum YearCount {
    GREGORIAN("en"),
    BUDDHIST("th"),
    MINGUO("zh-TW"),
    HIJRI("ar"),
    REIWA("ja"),
    HEISEI("ja"),
    PERSIAN("fa");

    private final String home;

    YearCount(String home) {
        this.home = home;
    }

    /** Loaded only for a file that has a word which is no month's. */
    private static final class Eras {
        static final Map<String, YearCount> NAMES = new HashMap<>();

        static {
            for (YearCount count : values()) {
                Stream.of("en", count.home)
                        .flatMap(language -> count.eraNames(Locale.forLanguageTag(language)))
                        .forEach(name -> NAMES.putIfAbsent(LocaleWords.key(name), count));
            }
        }
    }

    /** The count whose era has this name, as "BE" or "令和". */
    static @Nullable YearCount named(String word) {
        return Eras.NAMES.get(word);
    }

    /** A chat was written in this century, in which the counts' years do not overlap. */
    static YearCount ofChat(int year) {
        if ((year >= 52 && year < 70) || isBuddhist(year)) {
            return BUDDHIST;
        }
        if (year >= 100 && year < 190) {
            return MINGUO;
        }
        if (year >= 1380 && year < 1500) {
            return year < 1430 ? PERSIAN : HIJRI;
        }
        if (year >= 100 && (year < 1970 || year > 2200)) {
            throw new DateTimeException("the year " + year + " is of an unknown calendar");
        }
        return GREGORIAN;
    }

    static boolean isBuddhist(int year) {
        return year >= 2500 && year < 2650;
    }

    LocalDate date(int year, int month, int day) {
        return LocalDate.from(own(this == BUDDHIST && year < 100 ? 2500 + year : year, month, day));
    }

    private ChronoLocalDate own(int year, int month, int day) {
        return switch (this) {
            case GREGORIAN -> LocalDate.of(year, month, day);
            case BUDDHIST -> ThaiBuddhistDate.of(year, month, day);
            case MINGUO -> MinguoDate.of(year, month, day);
            case HIJRI -> HijrahDate.of(year, month, day);
            case REIWA -> JapaneseDate.of(JapaneseEra.REIWA, year, month, day);
            case HEISEI -> JapaneseDate.of(JapaneseEra.HEISEI, year, month, day);
            case PERSIAN -> persian(year, month, day);
        };
    }

    /** The JDK lacks this calendar. */
    private static LocalDate persian(int year, int month, int day) {
        Calendar calendar = Calendar.getInstance(TimeZone.GMT_ZONE, new ULocale("@calendar=persian"));
        calendar.clear();
        calendar.set(year, month - 1, day);
        if (calendar.get(Calendar.MONTH) != month - 1 || calendar.get(Calendar.DAY_OF_MONTH) != day) {
            throw new DateTimeException("there is no such day");
        }
        return LocalDate.ofInstant(Instant.ofEpochMilli(calendar.getTimeInMillis()), ZoneOffset.UTC);
    }

    private Stream<String> eraNames(Locale locale) {
        if (this == PERSIAN) {
            return Stream.of(new DateFormatSymbols(new ULocale(locale + "@calendar=persian")).getEras());
        }
        ChronoLocalDate day = own(this == HIJRI ? 1440 : 6, 6, 1);
        return Stream.of("G", "GGGG", "GGGGG")
                .filter(pattern -> this != GREGORIAN || pattern.equals("G"))
                .map(pattern -> DateTimeFormatter.ofPattern(pattern, locale).format(day));
    }
}
