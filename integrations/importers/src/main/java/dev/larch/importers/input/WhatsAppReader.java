package dev.larch.importers.input;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads WhatsApp's exported text: {@code DATE, TIME - NAME: TEXT} from Android, {@code [DATE, TIME] …} from iOS. */
final class WhatsAppReader {
    private static final String DATE = "\\d{1,4}[./-] ?\\d{1,2}[./-] ?\\d{1,4}\\.?";
    private static final String TIME = "(?:(?:上午|下午|午前|午後|오전|오후) ?)?\\d{1,2}[:.]\\d\\d(?:[:.]\\d\\d)?"
            + "(?:\\h?(?:[AaPp]\\.?\\h?[Mm]\\.?|vorm\\.|nachm\\.))?";
    private static final String STAMP = DATE + "(?:,|\\h(?:à|um))?\\h" + TIME + "|" + TIME + ",\\h" + DATE;
    private static final Pattern START =
            Pattern.compile("[\\p{Cf}\\h]{0,4}(?:\\[(?<ios>" + STAMP + ")]\\h|(?<android>" + STAMP + ")\\h[-–—]\\h)");

    /** A notice that quotes a group's name can hold a colon too. */
    private static final Pattern AUTHOR = Pattern.compile("([^:\"“”„«]{1,100}):(?:\\h|$)");

    private static final Pattern PLACEHOLDER = Pattern.compile(
            "<[\\p{L}’']+(?: [\\p{L}’']+){1,4}>|null" + "|(?:This message was deleted|You deleted this message)\\.?");
    private static final Pattern EDITED = Pattern.compile("\\h\u200e?<This message was edited>$");
    private static final Pattern MARKS = Pattern.compile("[\\p{Cf}&&[^\u200c\u200d\\x{e0000}-\\x{e007f}]]|^~\\h");

    private final MemoryCollector collector;

    WhatsAppReader(MemoryCollector collector) {
        this.collector = collector;
    }

    /** A diary or a log can have such dates too, but few of its lines name an author. */
    static boolean recognizes(String head) {
        List<String> lines = head.lines().filter(line -> !line.isBlank()).toList();
        int dated = 0;
        int authored = 0;
        for (int i = 0; i < lines.size() && (dated > 0 || i < 5); i++) {
            Matcher start = START.matcher(lines.get(i));
            if (start.lookingAt()) {
                dated++;
                authored += AUTHOR.matcher(lines.get(i).substring(start.end())).lookingAt() ? 1 : 0;
            }
        }
        return authored > 0 && authored * 4 >= dated;
    }

    void read(FileText lines) throws IOException {
        String style = "";
        String stamp = "";
        long first = 0;
        StringBuilder message = new StringBuilder();
        for (String line; (line = lines.nextLine()) != null; ) {
            Matcher start = START.matcher(line);
            boolean starts = start.lookingAt();
            if (starts && style.isEmpty()) {
                style = start.group("ios") != null ? "ios" : "android";
            }
            // A line in the other style was pasted into a message.
            if (starts && start.group(style) != null) {
                message(first, stamp, message.toString());
                first = lines.line();
                stamp = start.group(style);
                message.setLength(0);
                message.append(line.substring(start.end()));
            } else if (first > 0) {
                message.append('\n').append(line);
            } else if (!line.isBlank()) {
                collector.record(lines.line(), () -> collector.skip("above the first message"));
            }
            lines.checkLength(first, message.length());
        }
        message(first, stamp, message.toString());
    }

    private void message(long line, String stamp, String message) {
        if (line == 0) {
            return;
        }
        collector.record(line, () -> {
            Instant time = collector.time(stamp, false);
            String whole = message.lines().map(String::stripTrailing).collect(Collectors.joining("\n"));
            Matcher author = AUTHOR.matcher(whole.lines().findFirst().orElse(""));
            if (!author.lookingAt()) {
                collector.skip("a notice from WhatsApp");
                return;
            }
            String text = EDITED.matcher(whole.substring(author.end()).strip()).replaceFirst("");
            // iOS starts what it wrote itself with a left-to-right mark.
            if (text.startsWith("\u200e") || PLACEHOLDER.matcher(text).matches()) {
                collector.skip("a notice in place of a message, as for media");
            } else if (MemoryCollector.isBlank(text)) {
                collector.skip("no text");
            } else {
                String speaker =
                        MemoryCollector.name(MARKS.matcher(author.group(1)).replaceAll(""));
                collector.add(
                        "WhatsApp",
                        Memory.builder().text(text).speaker(speaker).time(time).build());
            }
        });
    }
}
