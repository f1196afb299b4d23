package dev.larch.importers.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import dev.larch.importers.time.DateReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes what WhatsApp wrote itself out of a message. iOS marks its words; Android's are told by shape or wording. */
final class WhatsAppNotices {
    private static final String MARK = "\u200e";
    private static final String WORD = "[\\p{L}\\p{M}’'-]{1,30}+";
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "\\A\\p{Cf}{0,2}+<(?:" + WORD + "(?: " + WORD + "){1,5}+|\\p{Lo}[\\p{L}\\p{M}]{1,30}+)>(?=\\h|$)");
    private static final Pattern ATTACHED_IOS =
            Pattern.compile("(?:\\A|\\p{Cf})<[^<>:]{2,30}+: ?[^<>]{1,255}?\\.\\w{2,5}+\\p{Cf}?>");
    private static final Pattern ATTACHED_ANDROID =
            Pattern.compile("\\A(\\p{Cf}?)(.{1,255}?\\.\\w{2,5}+) \\p{Cf}?[(<]([^()<>]{2,40}+)[)>]\\z");
    private static final Pattern MEDIA_FILE = Pattern.compile("\\A[A-Z]{3}-\\d{8}-WA\\d");
    private static final Pattern MARKED_END = Pattern.compile("\\h\u200e" + WORD + "(?: " + WORD + "){0,3}+\\z");
    private static final Pattern EDITED = Pattern.compile("\\h(\u200e?)<([^<>]{2,60}+)>\\z");
    private static final Pattern LOCATION =
            Pattern.compile("\\A[^:]{2,30}+: https://maps\\.google\\.com/\\?q=[-\\d.,]++\\z");
    private static final Map<String, String> PHRASES = phrases();
    private static final Map<String, String> SILENCES =
            Map.of("deleted", SkipReason.DELETED, "event", SkipReason.NOTICE, "media", SkipReason.MEDIA);

    /** What is left of a message, and if that is nothing, why. */
    record Said(String text, String silence) {}

    private WhatsAppNotices() {}

    /** A caption stands below the notice of its picture, or before or after it. */
    static Said strip(String message, boolean lineIsMarked) {
        String text = withoutEditMark(message);
        // On iOS, the notice may follow the last line of a long caption.
        if (text.contains("\n") && !text.startsWith(MARK)) {
            text = ATTACHED_IOS
                    .matcher(lineIsMarked ? MARKED_END.matcher(text).replaceFirst("") : text)
                    .replaceAll("")
                    .strip();
            lineIsMarked = false;
        }
        int end = text.indexOf('\n') < 0 ? text.length() : text.indexOf('\n');
        String line = text.substring(0, end);
        String below = text.substring(end);
        String silence = SILENCES.get(kind(text));
        if (silence != null) {
            return new Said("", silence);
        }
        String kept =
                PLACEHOLDER.matcher(ATTACHED_IOS.matcher(line).replaceAll("")).replaceFirst("");
        Matcher file = ATTACHED_ANDROID.matcher(line);
        if (file.matches()
                && (!file.group(1).isEmpty()
                        || MEDIA_FILE.matcher(line).lookingAt()
                        || below.strip().equals(file.group(2))
                        || kind(file.group(3)).equals("attached"))) {
            kept = "";
            // A document's name is repeated in place of a caption.
            below = file.group(2).startsWith(below.strip())
                            && below.strip().length() + 6 >= file.group(2).length()
                    ? ""
                    : below;
        } else if (LOCATION.matcher(line).matches()) {
            kept = "";
        } else if (lineIsMarked || kept.endsWith(" omitted")) {
            kept = MARKED_END.matcher(kept).replaceFirst("");
        }
        boolean media = !kept.equals(line) || line.endsWith(" omitted") || lineIsMarked;
        if ((kept.startsWith(MARK) && !kept.startsWith(MARK + "@")) || (media && kept.contains(" • " + MARK))) {
            kept = "";
        }
        if (kept.equals(line)) {
            return new Said(text, SkipReason.NO_TEXT);
        }
        return new Said((kept + below).strip().replace(MARK, ""), media ? SkipReason.MEDIA : SkipReason.NOTICE);
    }

    private static String withoutEditMark(String message) {
        Matcher edited = EDITED.matcher(message);
        boolean marked = edited.find()
                && !edited.group(2).contains(":")
                && (!edited.group(1).isEmpty() || kind(edited.group(2)).equals("edited"));
        return marked ? message.substring(0, edited.start()) : message;
    }

    private static String kind(String phrase) {
        return phrase.length() > 200 ? "" : PHRASES.getOrDefault(key(phrase), "");
    }

    private static String key(String phrase) {
        return MemoryCollector.name(DateReader.plain(phrase)).replace('’', '\'').replaceFirst("[.。]$", "");
    }

    private static Map<String, String> phrases() {
        Map<String, String> phrases = new HashMap<>();
        try (InputStream in =
                Objects.requireNonNull(WhatsAppNotices.class.getResourceAsStream("whatsapp-notices.txt"))) {
            String kind = "";
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith("[")) {
                    kind = line.substring(1, line.length() - 1);
                } else if (!line.isBlank() && !line.startsWith("#")) {
                    for (String phrase : line.split(" \\| ", -1)) {
                        phrases.put(key(phrase), kind);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return phrases;
    }
}
