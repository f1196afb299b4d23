package dev.larch.importers.reader;

import dev.larch.importers.file.FileText;
import dev.larch.importers.pass.Format;
import dev.larch.importers.pass.MemoryCollector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a file's format, and hands its text to the reader of that format. */
public final class FormatDispatcher {
    private static final Set<String> JSON_LINES_FILES = Set.of("jsonl", "ndjson");
    private static final Set<String> TABLE_FILES = Set.of("csv", "tsv", "tab");
    private static final Set<String> MARKDOWN_FILES = Set.of("md", "markdown");
    private static final Set<String> TEXT_FILES = Set.of("txt", "text");

    private static final Pattern PREAMBLE = Pattern.compile("\\A(?:\\s*+(?://|```).*+){0,20}+\\s*+");

    /** Empty brackets with words after them are the box of a list of things to do. */
    private static final Pattern JSON_START =
            Pattern.compile("\\{\\s*+[\"}]|\\[\\s*+(?:[{\"]|](?!\\h*+[^\\s\\[{/])|\\[\\s*+[{\"])");

    private static final Pattern OBJECT_LINE = Pattern.compile("(?m)^\\{\\s*+\"");
    private static final Pattern HEADING = Pattern.compile("\\A\\s*+#{1,6} ");
    private static final Pattern GAP = Pattern.compile("\\n\\h*+\\n\\s*+");
    private static final int LINES_IN_A_PARAGRAPH = 15;

    private FormatDispatcher() {}

    /** A note that is imported {@code alone} is not headed by its name. */
    public static void read(FileText text, MemoryCollector collector, boolean alone) throws IOException {
        Format given = collector.options.format();
        Format format = given != null ? given : detect(text, collector);
        try {
            switch (format) {
                case JSONL -> new JsonSplitter(collector).readLines(text);
                case JSON -> new JsonSplitter(collector).readValues(text);
                case CSV -> new TableReader(collector, collector.options.columns()).read(text);
                case WHATSAPP -> new WhatsAppReader(collector).read(text);
                case SUBTITLES -> new SubtitleReader(collector).read(text);
                case MARKDOWN -> new NoteReader(collector, format, text, alone).read();
                case TEXT, LINES -> {
                    if (given != null || !UnknownLayout.refuses(text.start(), format, collector)) {
                        new NoteReader(collector, format, text, alone).read();
                    }
                }
            }
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        collector.finish();
    }

    /** Goes by the start of the text, and by the extension where that leaves a doubt. */
    private static Format detect(FileText text, MemoryCollector collector) {
        String extension = collector.file.extension();
        String head = text.start();
        if (MARKDOWN_FILES.contains(extension)) {
            return WhatsAppReader.opensWithMessage(head) && new WhatsAppReader(collector).recognizes(text)
                    ? Format.WHATSAPP
                    : Format.MARKDOWN;
        }
        String body = PREAMBLE.matcher(head).replaceFirst("");
        boolean named = JSON_LINES_FILES.contains(extension) || extension.equals("json");
        if (named || JSON_START.matcher(body).lookingAt()) {
            return json(extension, body);
        }
        if (TABLE_FILES.contains(extension)) {
            return Format.CSV;
        }
        if (new SubtitleReader(collector).recognizes(text)) {
            return Format.SUBTITLES;
        }
        if (new WhatsAppReader(collector).recognizes(text)) {
            return Format.WHATSAPP;
        }
        // A broken first line must not turn a file of JSON into prose.
        if (!TEXT_FILES.contains(extension)
                && !body.startsWith(UnknownLayout.RICH_TEXT)
                && (body.startsWith("{") || OBJECT_LINE.matcher(body).find())) {
            return json(extension, body);
        }
        if (collector.options.columns().values().stream().anyMatch(name -> !name.isEmpty())
                || TableHeader.isEvident(head, !TEXT_FILES.contains(extension))) {
            return Format.CSV;
        }
        if (HEADING.matcher(head).find() && !TEXT_FILES.contains(extension)) {
            return Format.MARKDOWN;
        }
        long gaps = GAP.matcher(head.strip()).results().count();
        long lines = head.lines().filter(line -> !line.isBlank()).count();
        return gaps > 0 && lines <= (gaps + 1) * LINES_IN_A_PARAGRAPH ? Format.TEXT : Format.LINES;
    }

    private static Format json(String extension, String body) {
        List<String> lines =
                body.lines().filter(line -> !line.isBlank()).limit(2).toList();
        String first = lines.isEmpty() ? "" : lines.get(0).strip();
        if (first.startsWith("[") || first.equals("{") || !body.contains("\n")) {
            return Format.JSON;
        }
        // A record that was spread over lines goes on with a field.
        if (first.endsWith(",") && lines.size() > 1 && lines.get(1).strip().startsWith("\"")) {
            return Format.JSON;
        }
        boolean nextIsRecord =
                lines.size() > 1 && lines.get(1).startsWith("{") && !first.endsWith("[") && !first.endsWith(",");
        return first.endsWith("}") || nextIsRecord || JSON_LINES_FILES.contains(extension) ? Format.JSONL : Format.JSON;
    }
}
