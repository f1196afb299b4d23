package dev.larch.importers.input;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import dev.larch.importers.json.DisplayText;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads plain text by lines or paragraphs, and Markdown by paragraphs under their headings. */
final class NoteReader {
    private static final Pattern HEADING = Pattern.compile(" {0,3}#{1,6}\\h+(.*)");
    private static final Pattern FENCE = Pattern.compile("\\h*+(`{3,}+(?!.*`)|~{3,}+).*");
    private static final Pattern RULE = Pattern.compile(" {0,3}[-*_][-*_ ]{2,}+");
    private static final Pattern FRONT_MATTER = Pattern.compile("[\\w -]++:.*|\\h*+- .*|\\h.*");

    private final MemoryCollector collector;
    private final Format format;
    private final FileText lines;
    private final StringBuilder paragraph = new StringBuilder();
    private long first;
    private String heading = "";
    private boolean onlyHeadings;
    private String fence = "";

    NoteReader(MemoryCollector collector, Format format, FileText lines) {
        this.lines = lines;
        this.collector = collector;
        this.format = format;
    }

    void read() throws IOException {
        for (String line; (line = lines.nextLine()) != null; ) {
            if (format == Format.MARKDOWN) {
                markdown(line, lines.line());
            } else if (MemoryCollector.isBlank(line)) {
                flush();
            } else {
                append(line, lines.line());
                if (format == Format.LINES) {
                    flush();
                }
            }
        }
        flush();
    }

    /** A heading stays with the paragraph below it, where its words help to find it. Code stays whole. */
    private void markdown(String line, long number) {
        Matcher fenced = FENCE.matcher(line);
        Matcher titled = HEADING.matcher(line);
        if (!fence.isEmpty()) {
            append(line, number);
            fence = line.strip().startsWith(fence) ? "" : fence;
        } else if (titled.matches()) {
            if (!onlyHeadings) {
                flush();
            }
            heading = DisplayText.cut(titled.group(1).strip(), 200);
            append(line, number);
            onlyHeadings = true;
        } else if (MemoryCollector.isBlank(line) || RULE.matcher(line).matches()) {
            if (first == 2 && line.startsWith("---") && isFrontMatter()) {
                collector.record(1, () -> collector.skip("front matter"));
                paragraph.setLength(0);
            } else if (!onlyHeadings) {
                flush();
            }
        } else {
            fence = fenced.matches() ? fenced.group(1) : "";
            append(line, number);
            onlyHeadings = false;
        }
    }

    private boolean isFrontMatter() {
        return paragraph.indexOf(":") > 0 && paragraph.toString().lines().allMatch(FRONT_MATTER.asMatchPredicate());
    }

    private void append(String line, long number) {
        if (paragraph.isEmpty()) {
            first = number;
        }
        paragraph.append(line.stripTrailing()).append('\n');
        lines.checkLength(first, paragraph.length());
    }

    private void flush() {
        String text = paragraph.toString().strip();
        paragraph.setLength(0);
        if (MemoryCollector.isBlank(text)) {
            return;
        }
        String name = switch (format) {
            case MARKDOWN -> "Markdown";
            case LINES -> "plain text, by lines";
            default -> "plain text, by paragraphs";
        };
        collector.record(first, () -> {
            Memory.Builder memory = Memory.builder().text(text);
            collector.add(name, (heading.isEmpty() ? memory : memory.metadata("heading", heading)).build());
        });
    }
}
