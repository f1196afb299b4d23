package dev.larch.importers.reader;

import dev.larch.importers.file.Remedy;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.pass.Format;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.time.DateReader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Keeps a log or a web page that no reader knows from being stored as prose, with its stamps or tags as words. */
final class UnknownLayout {
    static final String RICH_TEXT = "{\\rtf";

    private static final int LOOKED_AT = 120;
    private static final String DATE =
            "(?:\\d{1,4}\\D{1,2}\\d{1,2}\\D{1,2}\\d{1,4}|\\d{1,2}\\W{1,2}\\p{L}{3,12}\\W{1,2}\\d{2,4}"
                    + "|\\p{L}{3,12}\\W{1,2}\\d{1,2}\\W{1,2}\\d{4})";
    private static final String CLOCK = "\\d{1,2}(?:[:.h]| h )\\d\\d";
    private static final String WEEKDAY = "(?:\\p{Lu}\\p{Ll}{2}\\W{1,2})?";

    private static final Pattern MARKUP = Pattern.compile("(?i)\\A\\s*+<(?:!doctype html|html[ >]|\\?xml )");

    private static final String HALF = "(?:\\h?\\p{L}[\\p{L}. ]{0,5})?";

    private static final Pattern LOG_LINE = Pattern.compile("\\A(?:"
            + String.join(
                    "|",
                    // A date and a time, or a time alone, at the start.
                    "\\W{0,4}" + WEEKDAY + DATE + "\\D{1,24}" + CLOCK,
                    "\\W{0,2}(?:\\p{L}{3} {1,2}\\d\\d? |Dialogue: \\d,)?\\d{1,2}:\\d\\d(?::\\d\\d|\\.\\d\\d|" + HALF
                            + "\\t)",
                    // Seconds since 1970, or a subtitle's frames.
                    "\\W?1\\d{9}[\\d.]{0,7}\\W|\\{\\d{1,7}}\\{\\d{1,7}}",
                    // A time before an author's name.
                    "[^:]{0,50}?\\d:\\d\\d(?::\\d\\d)?" + HALF
                            + "(?:(?:[\\])\\t]|\\h[-–—|~])\\h?[^:\\t]{1,40}[:\\t]|]?\\h<[^<>]{1,40}>)",
                    // An author's name before a time.
                    "\\[[^\\[\\]]{1,40}] \\[[^\\[\\]:]{0,12}\\d:\\d\\d",
                    "[^:.!?]{1,40}?(?:\\h{2}|\\t| \\[| \\()\\d\\d?:\\d\\d(?::\\d\\d)?(?:\\h?[AP]M)?[\\])]?:?\\h{0,4}$",
                    "[^:.!?]{1,40}?(?:,? \\[| [-–—] |, | \\()" + DATE + "\\D{1,5}" + CLOCK
                            + "[^a-z]{0,10}(?:[ap]m)?\\W{0,2}$")
            + ")");

    private UnknownLayout() {}

    /** Whether the file that starts so is such a one. It is then malformed, or has been counted as that. */
    static boolean refuses(String start, Format prose, MemoryCollector collector) {
        if (MARKUP.matcher(start).lookingAt()) {
            return refuse(
                    1,
                    "This is HTML or XML, whose tags would be stored as words. An export has to be made as JSON.",
                    prose,
                    collector);
        }
        if (start.startsWith(RICH_TEXT)) {
            return refuse(
                    1,
                    "This is rich text (RTF), whose codes would be stored as words. Save it as plain text.",
                    prose,
                    collector);
        }
        List<String> lines = start.lines().toList();
        int[] stamped = IntStream.range(0, lines.size())
                .filter(i -> LOG_LINE.matcher(DateReader.plain(DisplayText.cut(lines.get(i), LOOKED_AT)))
                        .lookingAt())
                .toArray();
        long filled = lines.stream().filter(line -> !line.isBlank()).count();
        // The more lines have a stamp, the longer the messages between them may be.
        long linesForEach =
                start.stripLeading().startsWith("[Script Info]") ? filled : Math.min(2L * stamped.length, 10);
        if (stamped.length == 0 || stamped.length * linesForEach < filled) {
            return false;
        }
        String first = DisplayText.cut(lines.get(stamped[0]).strip(), LOOKED_AT);
        return refuse(
                stamped[0] + 1,
                "The lines look like a log whose times and speakers cannot be read: \"" + first + "\".",
                prose,
                collector);
    }

    private static boolean refuse(int line, String cause, Format prose, MemoryCollector collector) {
        collector.record(line, () -> {
            throw new MemoryCollector.Refusal(cause, List.of(new Remedy(Remedy.Option.FORMAT, EnumNames.of(prose))));
        });
        return true;
    }
}
