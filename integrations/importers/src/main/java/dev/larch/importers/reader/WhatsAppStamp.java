package dev.larch.importers.reader;

import dev.larch.importers.time.DateReader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The time with which a line of a WhatsApp export starts. Only its shape is told here; {@link DateReader} knows the words.
 *
 * @param style the marks around it, which are the same throughout one export
 * @param rest the line after it
 */
record WhatsAppStamp(String style, String time, String rest) {
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,40}+[mK]");

    private static final String MARKS = "[\\p{Cf}\\h]{0,4}+";

    /** iOS, Android, and iOS until 2017. */
    private static final List<Pattern> STYLES = List.of(
            Pattern.compile("\\A" + MARKS + "\\[([^\\[\\]]{8,80}+)]\\p{Cf}{0,2}+\\h"),
            Pattern.compile("\\A" + MARKS + "(.{8,80}?)\\h\\p{Cf}{0,2}+[-–—]\\h"),
            Pattern.compile("\\A" + MARKS + "(.{8,80}?):\\h"));

    private static final String WORDS = "[\\p{L}\\p{M}\\h.,،'’׳״-]{0,30}+";
    private static final String DATE = "(?:[\\p{L}\\p{M}.]{1,6}+ ?)?\\d{1,4}+"
            + "(?:[./\\p{Lo}-] ?\\d{1,2}+[./\\p{Lo}-] ?(?:[\\p{L}.]{1,6}+ ?)?|\\.?(?<month> [\\p{L}\\p{M}.]{3,12}+,? |, ))\\d{1,4}+";
    private static final String CLOCK = "\\d{1,2}+(?:[:.h]| h )\\d\\d(?:[:.]\\d\\d)?";
    private static final Pattern DATE_FIRST = Pattern.compile("\\A" + DATE + WORDS + CLOCK + WORDS + "\\z");
    private static final Pattern CLOCK_FIRST = Pattern.compile("\\A" + WORDS + CLOCK + WORDS + DATE + WORDS + "\\z");

    /** Colours within a message are its words. Those that start before the stamp are a terminal's, as from grep. */
    static Optional<WhatsAppStamp> of(String written) {
        String line =
                COLOUR.matcher(written).lookingAt() ? COLOUR.matcher(written).replaceAll("") : written;
        for (int style = 0; style < STYLES.size(); style++) {
            Matcher start = STYLES.get(style).matcher(line);
            if (start.lookingAt()) {
                String time = DateReader.plain(start.group(1));
                for (Pattern order : List.of(DATE_FIRST, CLOCK_FIRST)) {
                    Matcher shape = order.matcher(time);
                    if (shape.matches()) {
                        return Optional.of(new WhatsAppStamp(
                                style + (shape.group("month") == null ? "" : " named"),
                                time,
                                line.substring(start.end())));
                    }
                }
            }
        }
        return Optional.empty();
    }

    boolean isReadable() {
        return DateReader.isTime(time, DateReader.Place.CHAT);
    }
}
