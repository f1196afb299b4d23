package dev.larch.importers.time;

import com.ibm.icu.text.DateFormat;
import com.ibm.icu.text.SimpleDateFormat;
import com.ibm.icu.util.TimeZone;
import java.text.Normalizer;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Month;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.time.format.TextStyle;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words of written times, from the JDK's locale data and from ICU's, which is the same on every JDK. Each is held as its {@link #key}. */
final class LocaleWords {
    /** A word, with the dots inside an abbreviation. */
    static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]++(?:[.״][\\p{L}\\p{M}]++){0,3}+");

    private static final Pattern LITERAL = Pattern.compile("'[^']*+'|[^\\p{ASCII}]++");
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{M}]");
    private static final List<TextStyle> STYLES =
            List.of(TextStyle.FULL, TextStyle.SHORT, TextStyle.FULL_STANDALONE, TextStyle.SHORT_STANDALONE);

    /** A name can be another month's in another language. */
    final Map<String, Set<Month>> months = new HashMap<>();

    /** Weekdays, and what stands between the numbers, as "de" or "klo". */
    final Set<String> fillers = new HashSet<>();

    /** What follows a time of day, as "Uhr". */
    final Set<String> clockWords = new HashSet<>();

    /** The hours that a word such as "in the evening" is used for. */
    final Map<String, BitSet> dayPeriods = new HashMap<>();

    /** Loading every locale takes seconds, which a file in one of these languages is spared. */
    private static final class Common {
        static final LocaleWords WORDS = new LocaleWords();

        static {
            Stream.of("en", "en-GB", "de", "fr", "es", "pt", "it", "nl")
                    .map(Locale::forLanguageTag)
                    .forEach(WORDS::addMonths);
            Stream.of("en", "de", "fr", "es", "ja", "ko")
                    .map(Locale::forLanguageTag)
                    .forEach(WORDS::addLiterals);
            WORDS.addWeekdays(Locale.ENGLISH);
            WORDS.fillers.addAll(List.of("on", "at", "of", "um", "à"));
        }
    }

    private static final class All {
        static final LocaleWords WORDS = new LocaleWords();

        static {
            // Languages with longer codes seldom have a phone's translation, and would blur others' abbreviations.
            Stream.of(Locale.getAvailableLocales())
                    .filter(locale -> locale.getLanguage().length() == 2
                            || Set.of("fil", "yue").contains(locale.getLanguage()))
                    .map(locale -> new Locale.Builder()
                            .setLanguage(locale.getLanguage())
                            .setScript(locale.getScript())
                            .build())
                    .distinct()
                    .forEach(locale -> {
                        WORDS.addMonths(locale);
                        WORDS.addWeekdays(locale);
                        WORDS.addLiterals(locale);
                        WORDS.addJoiningWords(locale);
                        WORDS.addDayPeriods(locale);
                    });
            // Chinese phones also write "at dusk" and "at midnight", which the locale data lacks.
            WORDS.dayPeriods.computeIfAbsent("傍晚", unused -> new BitSet()).set(17, 20);
            WORDS.dayPeriods.computeIfAbsent("半夜", unused -> new BitSet()).set(0, 3);
        }
    }

    private LocaleWords() {}

    static LocaleWords common() {
        return Common.WORDS;
    }

    static LocaleWords all() {
        return All.WORDS;
    }

    /** A name's letters, in lower case. */
    static String key(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return NOT_A_LETTER.matcher(plain).replaceAll("");
    }

    static List<String> words(String text) {
        return WORD.matcher(text).results().map(word -> key(word.group())).toList();
    }

    boolean knows(String word) {
        return months.containsKey(word) || fillers.contains(word);
    }

    private void addMonths(Locale locale) {
        for (TextStyle style : STYLES) {
            for (Month month : Month.values()) {
                String name = month.getDisplayName(style, locale);
                List<String> words = words(name);
                if (name.chars().anyMatch(Character::isDigit)) {
                    fillers.addAll(words);
                } else if (words.size() == 1) {
                    months.computeIfAbsent(words.get(0), word -> EnumSet.noneOf(Month.class))
                            .add(month);
                }
            }
        }
    }

    private void addWeekdays(Locale locale) {
        for (DayOfWeek day : DayOfWeek.values()) {
            fillers.addAll(words(day.getDisplayName(TextStyle.FULL, locale)));
            fillers.addAll(words(day.getDisplayName(TextStyle.SHORT, locale)));
        }
    }

    private void addLiterals(Locale locale) {
        for (FormatStyle style : FormatStyle.values()) {
            fillers.addAll(literals(DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                    style, style, IsoChronology.INSTANCE, locale)));
            clockWords.addAll(literals(
                    DateTimeFormatterBuilder.getLocalizedDateTimePattern(null, style, IsoChronology.INSTANCE, locale)));
        }
    }

    /** Later JDKs leave out the "at" between a date and its time, which phones write. */
    private void addJoiningWords(Locale locale) {
        if (DateFormat.getDateTimeInstance(DateFormat.LONG, DateFormat.SHORT, locale)
                instanceof SimpleDateFormat format) {
            fillers.addAll(literals(format.toPattern()));
        }
    }

    private static List<String> literals(String pattern) {
        return LITERAL.matcher(pattern)
                .results()
                .flatMap(literal -> words(literal.group()).stream())
                .toList();
    }

    private void addDayPeriods(Locale locale) {
        for (String pattern : List.of("a", "aaaa", "B", "BBBB", "BBBBB")) {
            SimpleDateFormat period = new SimpleDateFormat(pattern, locale);
            period.setTimeZone(TimeZone.GMT_ZONE);
            for (int half = 0; half < 48; half++) {
                String word = key(period.format(Duration.ofMinutes(30L * half).toMillis()));
                dayPeriods.computeIfAbsent(word, unused -> new BitSet()).set(half / 2);
            }
        }
        dayPeriods.remove("");
    }
}
