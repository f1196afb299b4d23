package dev.larch.importers.reader;

import dev.larch.importers.file.Remedy;
import dev.larch.importers.pass.FieldNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A table's separator and its row of column names.
 *
 * @param row the number of records before the header; -1 if the table has none
 * @param fields the column of each field that it has
 */
record TableHeader(char separator, int row, List<String> names, Map<String, Integer> fields) {
    /** The last is for a table of one column, whose commas belong to the text. */
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|', '\u001f');

    private static final int MAX_ROWS_ABOVE = 30;
    private static final Pattern NAME = Pattern.compile("(?:\\D[^.!?]{0,30})?");

    static CSVFormat format(char separator) {
        // Excel pads with spaces, and people type them.  Tab-separated files seldom quote with care.
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(separator == '\t' || separator == '\u001f')
                .get();
    }

    /** The row, under any separator, that names the text and most other fields. Among equals, the first. */
    static Optional<TableHeader> find(String head, Map<String, String> given) {
        List<String> named =
                given.values().stream().filter(name -> !name.isEmpty()).toList();
        boolean numbered = !named.isEmpty() && named.stream().allMatch(name -> name.matches("[1-9]\\d{0,3}"));
        TableHeader best = null;
        int bestRank = -1;
        for (char separator : SEPARATORS) {
            List<List<String>> rows = rows(head, separator);
            for (int row = 0; row < (numbered ? Math.min(1, rows.size()) : rows.size()); row++) {
                List<String> cells = rows.get(row);
                TableHeader header = numbered
                        ? numbered(separator, cells.size(), given)
                        : new TableHeader(separator, row, cells, FieldNames.find(cells, given));
                if (!header.fields().containsKey("text")) {
                    continue;
                }
                boolean fits = header.fits(rows.subList(row + 1, rows.size()));
                int rank = numbered ? cells.size() : header.rank(fits);
                if (rank > bestRank) {
                    best = header;
                    bestRank = rank;
                }
                // What follows is data, even if it holds words like "user" and "message".
                if (fits && cells.size() > 2 && header.named() == cells.size()) {
                    break;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private boolean fits(List<List<String>> below) {
        List<List<String>> filled = below.stream()
                .filter(cells -> !cells.stream().allMatch(String::isBlank))
                .toList();
        return !filled.isEmpty() && filled.stream().allMatch(cells -> cells.size() == names.size());
    }

    private long named() {
        return names.stream().filter(name -> !name.isBlank()).count();
    }

    /** A lone name such as "Notes" is a title if a wider header fits the rows below, and otherwise the header. */
    private int rank(boolean fits) {
        int lone = names.size() > 1 || separator == '\u001f' ? 2 : 0;
        return 4 * fields.size() + (named() > 1 ? (fits ? 3 : 1) : lone);
    }

    private static TableHeader numbered(char separator, int width, Map<String, String> given) {
        Map<String, Integer> fields = new HashMap<>();
        given.forEach((field, number) -> fields.put(field, number.isEmpty() ? width : Integer.parseInt(number) - 1));
        fields.values().removeIf(column -> column >= width);
        List<String> names =
                IntStream.rangeClosed(1, width).mapToObj(String::valueOf).toList();
        return new TableHeader(separator, -1, names, fields);
    }

    /** The column with the most letters: by its name if the first row looks like a header, and by its number. */
    static List<Remedy> textCandidates(String head) {
        List<List<String>> rows = SEPARATORS.stream()
                .map(separator -> rows(head.strip(), separator))
                .filter(table -> !table.isEmpty())
                .max(Comparator.comparingInt(table -> table.get(0).size()))
                .orElse(List.of(List.of("")));
        List<String> first = rows.get(0);
        boolean header = rows.size() > 1 && first.stream().allMatch(NAME.asMatchPredicate());
        return IntStream.range(0, first.size())
                .filter(index -> !header || !FieldNames.isLabel(first.get(index)))
                .boxed()
                .max(Comparator.comparingLong(index -> rows.stream()
                        .skip(header ? 1 : 0)
                        .filter(cells -> index < cells.size())
                        .flatMapToInt(cells -> cells.get(index).chars())
                        .filter(Character::isLetter)
                        .count()))
                .stream()
                .flatMap(column -> Stream.of(header ? first.get(column) : "", String.valueOf(column + 1)))
                .filter(name -> !name.isEmpty())
                .map(name -> new Remedy(Remedy.Option.COLUMN, name))
                .toList();
    }

    /** Whether a file that is not named as a table has a header all the same. */
    static boolean isEvident(String head, boolean evenWithOneField) {
        return find(head, Map.of())
                .filter(header -> header.fields().size() > 1
                        || (evenWithOneField
                                && header.row() == 0
                                && header.names().equals(List.of("text"))))
                .filter(header -> header.row() == 0 || header.fields().size() > 2)
                .isPresent();
    }

    private static List<List<String>> rows(String head, char separator) {
        List<List<String>> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(head, format(separator))) {
            for (Iterator<CSVRecord> records = parser.iterator(); rows.size() < MAX_ROWS_ABOVE && records.hasNext(); ) {
                rows.add(records.next().toList());
            }
            return rows;
        } catch (IOException | UncheckedIOException e) {
            // Under the wrong separator, or where the head was cut, the rows up to there are all there are.
            return rows;
        }
    }
}
