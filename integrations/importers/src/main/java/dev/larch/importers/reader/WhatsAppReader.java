package dev.larch.importers.reader;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.file.Remedy;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import dev.larch.importers.time.DateReader;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads WhatsApp's exported text: {@code DATE, TIME - NAME: TEXT} from Android, {@code [DATE, TIME] …} from iOS. */
final class WhatsAppReader implements HistoryReader<FileText> {
    private static final Pattern AUTHOR = Pattern.compile("\\A([^:\\n]{1,100}+):(?:\\h|(?=\\n)|\\z)");
    private static final Pattern MARKS =
            Pattern.compile("[\\p{Cf}&&[^\u200c\u200d\\x{e0000}-\\x{e007f}]]|^\\p{Cf}?~\\h");
    private static final String QUOTES = "\"“”„«»「」";

    private final MemoryCollector collector;

    WhatsAppReader(MemoryCollector collector) {
        this.collector = collector;
    }

    /** A diary or a log can have such dates too, but few of its lines name an author. */
    @Override
    public boolean recognizes(FileText text) {
        List<String> lines =
                text.start().lines().filter(line -> !line.isBlank()).toList();
        int dated = 0;
        int authored = 0;
        for (int i = 0; i < lines.size() && (dated > 0 || i < 5); i++) {
            Optional<WhatsAppStamp> stamp = WhatsAppStamp.of(lines.get(i)).filter(WhatsAppReader::startsMessage);
            dated += stamp.isPresent() ? 1 : 0;
            authored += stamp.flatMap(found -> author(found.rest())).isPresent() ? 1 : 0;
        }
        return authored > 0 && authored * 4 >= dated;
    }

    /** Whether the very first line is a message, which outweighs the file's name. */
    static boolean opensWithMessage(String start) {
        return WhatsAppStamp.of(start.stripLeading().lines().findFirst().orElse(""))
                .filter(WhatsAppStamp::isReadable)
                .isPresent();
    }

    /** A stamp that cannot be read still starts a message if an author follows it, so that it is refused by its line. */
    private static boolean startsMessage(WhatsAppStamp stamp) {
        return (Character.isDigit(stamp.time().charAt(0))
                        && author(stamp.rest()).isPresent())
                || stamp.isReadable();
    }

    /** A notice that quotes a group's name can hold a colon too, but then inside the quotes. A nickname closes its own. */
    private static Optional<MatchResult> author(String message) {
        return AUTHOR.matcher(message)
                .results()
                .findFirst()
                .filter(author -> quotes(author.group(1)) % 2 == 0 || quotes(message.substring(author.end())) % 2 == 0);
    }

    private static long quotes(String text) {
        return text.chars().filter(c -> QUOTES.indexOf(c) >= 0).count();
    }

    @Override
    public void read(FileText lines) {
        WhatsAppStamp stamp = null;
        long first = 0;
        boolean marked = false;
        boolean fenced = false;
        boolean pasted = false;
        StringBuilder message = new StringBuilder();
        for (String line; (line = lines.nextLine()) != null; ) {
            WhatsAppStamp next = WhatsAppStamp.of(line).orElse(null);
            // A line in another style was pasted into a message.
            if (next != null && (stamp == null || next.style().equals(stamp.style())) && startsMessage(next)) {
                message(first, stamp, message.toString(), marked);
                stamp = next;
                first = lines.line();
                marked = line.startsWith("\u200e[");
                message.setLength(0);
                message.append(next.rest());
            } else if (fenced && line.strip().equals("```")) {
                fenced = false;
            } else if (stamp != null) {
                message.append('\n').append(line);
                if (next != null && !pasted && startsMessage(next)) {
                    pasted = true;
                    collector.tally.note(
                            "Lines with another style of time were kept as a part of the message above them (first: %s, line %d). If they are another export, give it a file of its own."
                                    .formatted(collector.file.name(), lines.line()));
                }
            } else if (!line.isBlank()) {
                fenced |= line.startsWith("```");
                collector.record(lines.line(), () -> collector.skip("above the first line that starts with a time"));
            }
            lines.checkLength(first, message.length());
        }
        message(first, stamp, message.toString(), marked);
    }

    private void message(long line, @Nullable WhatsAppStamp stamp, String message, boolean marked) {
        if (stamp == null) {
            return;
        }
        collector.record(line, () -> {
            Instant time = time(stamp);
            String whole = message.lines().map(String::stripTrailing).collect(Collectors.joining("\n"));
            Optional<MatchResult> author = author(whole);
            if (author.isEmpty()) {
                collector.skip(SkipReason.NOTICE);
                return;
            }
            String written = whole.substring(author.get().end()).strip();
            WhatsAppNotices.Said said = WhatsAppNotices.strip(written, marked);
            if (MemoryCollector.isBlank(said.text())) {
                collector.skip(said.silence());
                return;
            }
            String speaker =
                    MemoryCollector.name(MARKS.matcher(author.get().group(1)).replaceAll(""));
            Memory.Builder memory = Memory.builder().speaker(speaker).time(time);
            // Release 1.0 stored a caption with its notice, under the id of both.
            String formerId = written.equals(said.text())
                    ? ""
                    : collector.contentId(memory.text(written).build());
            collector.add("WhatsApp", "", memory.text(said.text()).build(), formerId);
        });
    }

    private Instant time(WhatsAppStamp stamp) {
        try {
            return collector.time(stamp.time(), DateReader.Place.CHAT);
        } catch (MalformedInput e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new MemoryCollector.Refusal(
                    String.valueOf(e.getMessage()), List.of(new Remedy(Remedy.Option.FORMAT, "lines")));
        }
    }
}
