package dev.larch.importers.input;

import dev.larch.importers.file.FileText;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How a file's text is laid out. Which product wrote a JSON record is told record by record. */
public enum Format {
    /** One JSON value on each line. */
    JSONL,
    /** JSON values that span lines. */
    JSON,
    /** A table with any common separator. */
    CSV,
    WHATSAPP,
    /** WebVTT or SubRip. */
    SUBTITLES,
    MARKDOWN,
    /** Plain text in paragraphs. */
    TEXT,
    /** Plain text with one memory on each line. */
    LINES;

    private static final Set<String> JSON_LINES_FILES = Set.of("jsonl", "ndjson");
    private static final Set<String> TABLE_FILES = Set.of("csv", "tsv", "tab");
    private static final Set<String> MARKDOWN_FILES = Set.of("md", "markdown");
    private static final Set<String> TEXT_FILES = Set.of("txt", "text");

    private static final Pattern PREAMBLE = Pattern.compile("\\A(?:\\s*+(?://|```).*+){0,20}+\\s*+");
    private static final Pattern JSON_START = Pattern.compile("\\{\\s*+[\"}]|\\[\\s*+(?:[{\"\\]]|\\[\\s*+[{\"])");
    private static final Pattern OBJECT_LINE = Pattern.compile("(?m)^\\{\\s*+\"");
    private static final Pattern HEADING = Pattern.compile("\\A\\s*+#{1,6} ");
    private static final Pattern GAP = Pattern.compile("\\n\\h*+\\n\\s*+");
    private static final int LINES_IN_A_PARAGRAPH = 15;

    /** Goes by the start of the text, and by the extension where that leaves a doubt. */
    static Format detect(FileText text, MemoryCollector collector) {
        String extension = collector.file.extension();
        String head = text.start();
        if (MARKDOWN_FILES.contains(extension)) {
            return WhatsAppReader.opensWithMessage(head) && new WhatsAppReader(collector).recognizes(text)
                    ? WHATSAPP
                    : MARKDOWN;
        }
        String body = PREAMBLE.matcher(head).replaceFirst("");
        boolean named = JSON_LINES_FILES.contains(extension) || extension.equals("json");
        if (named || JSON_START.matcher(body).lookingAt()) {
            return json(extension, body);
        }
        if (TABLE_FILES.contains(extension)) {
            return CSV;
        }
        if (new SubtitleReader(collector).recognizes(text)) {
            return SUBTITLES;
        }
        if (new WhatsAppReader(collector).recognizes(text)) {
            return WHATSAPP;
        }
        // A broken first line must not turn a file of JSON into prose.
        if (!TEXT_FILES.contains(extension)
                && (body.startsWith("{") || OBJECT_LINE.matcher(body).find())) {
            return json(extension, body);
        }
        if (collector.options.columns().values().stream().anyMatch(name -> !name.isEmpty())
                || TableHeader.isEvident(head, !TEXT_FILES.contains(extension))) {
            return CSV;
        }
        if (HEADING.matcher(head).find() && !TEXT_FILES.contains(extension)) {
            return MARKDOWN;
        }
        long gaps = GAP.matcher(head.strip()).results().count();
        long lines = head.lines().filter(line -> !line.isBlank()).count();
        return gaps > 0 && lines <= (gaps + 1) * LINES_IN_A_PARAGRAPH ? TEXT : LINES;
    }

    private static Format json(String extension, String body) {
        List<String> lines =
                body.lines().filter(line -> !line.isBlank()).limit(2).toList();
        String first = lines.isEmpty() ? "" : lines.get(0).strip();
        if (first.startsWith("[") || first.equals("{") || !body.contains("\n")) {
            return JSON;
        }
        boolean nextIsRecord =
                lines.size() > 1 && lines.get(1).startsWith("{") && !first.endsWith("[") && !first.endsWith(",");
        return first.endsWith("}") || nextIsRecord || JSON_LINES_FILES.contains(extension) ? JSONL : JSON;
    }
}
