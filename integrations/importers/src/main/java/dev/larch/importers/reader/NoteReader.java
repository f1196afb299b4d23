package dev.larch.importers.reader;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.ContentIds;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.Format;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.ReadMemory;
import dev.larch.importers.time.DateReader;
import java.time.Instant;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads plain text by lines or paragraphs, and Markdown by paragraphs under their headings. */
final class NoteReader {
    /** What a browser, a file manager or Notion adds to a file's name. */
    private static final Pattern SUFFIX = Pattern.compile("(?: \\(\\d{1,3}\\)| copy| - Copy| \\p{XDigit}{32})$");

    private static final Pattern HEADING = Pattern.compile("(?s)\\A {0,3}#{1,6}\\h++(.*+)");
    private static final Pattern FENCE = Pattern.compile("(?s)\\A\\h*+(`{3,}+(?!.*`)|~{3,}+).*");
    private static final Pattern RULE = Pattern.compile("\\A {0,3}[-*_][-*_ ]{2,}+");
    private static final Pattern FRONT_MATTER = Pattern.compile("\\A(?:[\\p{L}\\w -]++:|\\h*+- |\\h).*+");

    /** Front matter with blank lines. Prose between two rules may have colons too, but not names like these. */
    private static final String SPACED_YAML =
            "---\\n(?=[a-z])(?:(?:[a-z][\\w-]*+:.*+|\\h*+- .*+|\\h.*+)?\\n){1,200}+---";

    /** Hugo's and Zola's front matter, which is TOML. */
    private static final String TOML = "\\+{3}\\h*+\\n(?=\\w++\\h*+=)(?:(?!\\+{3}).*+\\n){1,200}+\\+{3}";

    private static final Pattern FRONT_BLOCK =
            Pattern.compile("\\A(?:" + SPACED_YAML + "|" + TOML + ")\\h*+(?:\\n|\\z)");

    /** The name of a journal's or a blog's note starts with its day. */
    private static final Pattern DAY = Pattern.compile("\\A\\d{4}-\\d\\d-\\d\\d(?!\\d)");

    private final MemoryCollector collector;
    private final Format format;
    private final FileText lines;
    private final StringBuilder paragraph = new StringBuilder();
    private long first;
    private String heading = "";
    private boolean onlyHeadings;
    private String fence = "";
    private final boolean alone;
    private final String day;
    private String name;
    private @Nullable Instant time;

    /** A file that is imported alone may be a renamed copy. Among others, its name says whom or what it is about. */
    NoteReader(MemoryCollector collector, Format format, FileText lines, boolean alone) {
        String stem = collector.file.stem();
        boolean named = format == Format.MARKDOWN ? !collector.file.extension().isEmpty() : !alone;
        this.name = named
                ? name(SUFFIX.matcher(stem.substring(stem.lastIndexOf('/') + 1)).replaceFirst(""))
                : "";
        this.day = DAY.matcher(name)
                .results()
                .map(MatchResult::group)
                .filter(DateReader::isCertain)
                .findFirst()
                .orElse("");
        this.alone = alone;
        this.lines = lines;
        this.collector = collector;
        this.format = format;
    }

    private static String name(String written) {
        return DisplayText.cut(MemoryCollector.name(written), 200);
    }

    void read() {
        Matcher matter = FRONT_BLOCK.matcher(lines.start());
        if (format == Format.MARKDOWN && matter.lookingAt()) {
            matter.group().lines().forEach(line -> lines.nextLine());
            collector.record(1, () -> frontMatter(matter.group()));
        }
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
            if (first == 2 && !onlyHeadings && line.startsWith("---") && isFrontMatter()) {
                collector.record(1, () -> frontMatter(paragraph.toString()));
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

    private void frontMatter(String fields) {
        fields.lines()
                // From its first table on, TOML's fields are those of other things than the note.
                .takeWhile(line -> !line.startsWith("["))
                .map(line -> line.split("[:=]", 2))
                .filter(field -> field.length == 2)
                .forEach(field -> {
                    String key = field[0].stripTrailing();
                    String value = field[1].strip().replaceAll("^[\"']|[\"']$", "");
                    if (key.equals("title") && !value.isEmpty()) {
                        name = name(value);
                    } else if (time == null && FieldNames.means("time", key) && DateReader.isCertain(value)) {
                        time = collector.time(value);
                    }
                });
        collector.skip("front matter, but for its title and date");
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
        String layout = switch (format) {
            case MARKDOWN -> "Markdown";
            case LINES -> "plain text, by lines";
            default -> "plain text, by paragraphs";
        };
        collector.record(first, () -> {
            Memory.Builder memory = Memory.builder().text(text);
            add(layout, (heading.isEmpty() ? memory : memory.metadata("heading", heading)).build());
        });
    }

    /** The id comes from the words alone, unless another note has the same ones. */
    private void add(String layout, Memory bare) {
        time = time == null ? collector.time(day) : time;
        String id = collector.contentId(bare);
        Memory.Builder memory = bare.toBuilder().id(id).time(time);
        String otherId = id;
        if (!name.isEmpty()) {
            memory.metadata(ReadMemory.NOTE_NAME, name);
        }
        if (!name.isEmpty() && !alone) {
            String namedId = collector.ids.of(id, name);
            boolean free = collector.ids.claim(id, name.hashCode()) == ContentIds.Claim.FREE;
            memory.id(free ? id : namedId);
            otherId = free ? namedId : id;
            // Only text is searched, so the name heads a paragraph as it heads the note's page.
            if (format == Format.MARKDOWN && !bare.text().startsWith("# " + name)) {
                memory.text("# " + name + "\n" + bare.text());
            }
        }
        collector.add(layout, "", memory.build(), name.isEmpty() && time == null ? "" : otherId);
    }
}
