package dev.larch.importers.reader;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import dev.larch.importers.time.DateReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads CSV and TSV. Columns that are none of a memory's fields become its metadata. */
final class TableReader {
    private static final Pattern CLOCK_ONLY =
            Pattern.compile("(?i)\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?(\\h?[ap]\\.?m\\.?)?");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum(me)?:?");
    private static final Pattern NUMBER = Pattern.compile("[-\\d.,]*");

    /** The line under the header of a table in Markdown. */
    private static final Pattern RULE = Pattern.compile("\\A(?::?-{3,}+:?)?");

    /** How spreadsheets, R, pandas and databases write a missing time. */
    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "#n/a", "null", "\\n", "nan", "nat", "none", "-");

    private final MemoryCollector collector;
    private final Map<String, String> given;
    private boolean swallowed;

    TableReader(MemoryCollector collector, Map<String, String> given) {
        this.collector = collector;
        this.given = given;
    }

    void read(FileText text) throws IOException {
        TableHeader header = header(text.start());

        long line = 1;
        try (CSVParser parser = CSVParser.parse(text, TableHeader.format(header.separator()))) {
            for (CSVRecord record : parser) {
                List<String> cells = record.toList();
                long index = record.getRecordNumber() - 1;
                if (index != header.row() && !cells.stream().allMatch(MemoryCollector::isBlank)) {
                    collector.record(line, () -> row(header, cells, index < header.row()));
                }
                line = parser.getCurrentLineNumber() + 1;
                text.startRecord(line);
            }
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof CSVException)) {
                throw Objects.requireNonNull(e.getCause());
            }
            throw new MalformedInput(
                    collector.file.name(),
                    line,
                    "A quoted cell does not end with its quote. Write a quote inside one as \"\".");
        }
    }

    private TableHeader header(String head) {
        String first = DisplayText.cut(head.strip().lines().findFirst().orElse(""), 120);
        TableHeader header = TableHeader.find(head, given)
                .orElseThrow(() -> new MalformedInput(
                        collector.file.name(),
                        1,
                        given.getOrDefault("text", "").isEmpty()
                                ? "No column is named as the text in \"" + first + "\"."
                                : "There is no column \"" + given.get("text") + "\" in \"" + first + "\".",
                        TableHeader.textCandidates(head)));
        given.forEach((field, name) -> {
            if (!name.isEmpty() && !header.fields().containsKey(field)) {
                throw new MalformedInput(
                        collector.file.name(),
                        "There is no column \"" + name + "\" among "
                                + DisplayText.cut(header.names().toString(), 300) + ".");
            }
        });
        collector.columns.allMatched();
        return header;
    }

    private void row(TableHeader header, List<String> cells, boolean aboveHeader) {
        if (aboveHeader || isFurniture(header, cells)) {
            collector.skip("a title, header or total around the table");
            return;
        }
        int width = header.names().size();
        if (cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
            throw new IllegalArgumentException(
                    "The row has %d cells and the header has %d. Quote text that holds a \"%s\"."
                            .formatted(cells.size(), width, header.separator()));
        }
        Map<Integer, String> unused = new TreeMap<>();
        for (int column = 0; column < Math.min(width, cells.size()); column++) {
            unused.put(column, FormulaGuard.unguard(cells.get(column)));
        }
        if (cells.size() <= header.fields().getOrDefault("text", 0) && cells.size() > 1) {
            throw new IllegalArgumentException(
                    "The row has %d cells and ends before its text; the header has %d.".formatted(cells.size(), width));
        }
        String text = take(header, "text", unused);
        if (MemoryCollector.isBlank(text)) {
            collector.skip(SkipReason.NO_TEXT);
            return;
        }
        remarkOnSwallowedRows(header, cells);
        Memory.Builder memory = Memory.builder()
                .text(text)
                .id(take(header, "id", unused).strip())
                .speaker(MemoryCollector.name(take(header, "speaker", unused)))
                .session(MemoryCollector.name(take(header, "session", unused)))
                .time(time(header, unused));
        collector.addRow("a table", memory.metadata(metadata(header, unused)).build());
    }

    /** A tab-separated file may quote nothing, and then a text that opens with a quote runs on to the next one. */
    private void remarkOnSwallowedRows(TableHeader header, List<String> cells) {
        if (header.separator() == '\t'
                && !swallowed
                && cells.stream().anyMatch(cell -> cell.contains("\n") && cell.contains("\t"))) {
            swallowed = true;
            collector.tally.note(
                    "A quoted cell holds lines with tabs (first: %s, line %d). If they are rows, its quote was not closed."
                            .formatted(collector.file.name(), collector.line()));
        }
    }

    private static boolean isFurniture(TableHeader header, List<String> cells) {
        boolean total = TOTAL.matcher(cells.get(0)).matches()
                && header.names().size() > 1
                && cells.stream().skip(1).allMatch(NUMBER.asMatchPredicate());
        boolean rule = header.separator() == '|' && cells.stream().allMatch(RULE.asMatchPredicate());
        return total || rule || cells.equals(List.of("```")) || (cells.size() > 1 && cells.equals(header.names()));
    }

    private static String take(TableHeader header, String field, Map<Integer, String> unused) {
        return Objects.requireNonNullElse(unused.remove(header.fields().getOrDefault(field, -1)), "");
    }

    /** The date and the time of day may be in two columns. */
    private @Nullable Instant time(TableHeader header, Map<Integer, String> unused) {
        String time = take(header, "time", unused).strip();
        for (Map.Entry<Integer, String> other : unused.entrySet()) {
            String cell = other.getValue().strip();
            if (FieldNames.means("time", header.names().get(other.getKey())) && !cell.isEmpty()) {
                boolean dateIsThere = time.isEmpty() || CLOCK_ONLY.matcher(time).matches();
                if (dateIsThere != CLOCK_ONLY.matcher(cell).matches() && (dateIsThere || !time.contains(":"))) {
                    time = (dateIsThere ? cell + " " + time : time + " " + cell).strip();
                    unused.remove(other.getKey());
                    break;
                }
            }
        }
        return MISSING.contains(time.toLowerCase(Locale.ROOT)) ? null : collector.time(time, DateReader.Place.TABLE);
    }

    private Map<String, @Nullable Object> metadata(TableHeader header, Map<Integer, String> unused) {
        Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
        unused.forEach((column, cell) -> {
            String name = header.names().get(column).strip();
            if (name.equalsIgnoreCase("metadata") && cell.startsWith("{")) {
                Json.parse(cell)
                        .properties()
                        .forEach(field -> metadata.put(field.getKey(), MemoryJson.value(field.getValue())));
            } else if (!cell.isEmpty()) {
                String key = name.isEmpty() || metadata.containsKey(name) ? (name + " " + (column + 1)).strip() : name;
                collector.tally.extraField(key);
                metadata.put(key, cell);
            }
        });
        return metadata;
    }
}
