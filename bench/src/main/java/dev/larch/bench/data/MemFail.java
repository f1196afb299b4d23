package dev.larch.bench.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads MemFail's CSV files, each known by its columns. A file's facts go into one space, shuffled and standing
 * alone, and a question needs all the facts of its row.
 */
public final class MemFail {
    private static final String FORMAT = "one of MemFail's CSV files";
    private static final String ANSWER = "ground_truth_answer";

    private static final List<Task> TASKS = List.of(
            new Task("coexisting", "preference_facts", 10, row -> row.list("preference_facts"), MemFail::coexisting),
            new Task("conditional", "condition_type", 5, row -> row.list("entity_facts"), MemFail::conditional),
            new Task("long-hop", "hop_count", 10, MemFail::chain, MemFail::longHop),
            new Task("persona", "questions", 5, row -> row.list("entity_facts"), MemFail::persona));

    private record Task(
            String name,
            String column,
            int k,
            Function<Row, List<String>> facts,
            BiFunction<Row, List<String>, List<Question>> questions) {}

    private record Row(String origin, CSVRecord cells) {
        String cell(String column) {
            if (!cells.isSet(column) || cells.get(column).isBlank()) {
                throw new DataException(origin + " has no " + column + ". Expected " + FORMAT + ".");
            }
            return cells.get(column);
        }

        Json json(String column) {
            return Json.parse(origin + ", " + column, cell(column), "a JSON list in that cell");
        }

        List<String> list(String column) {
            return json(column).texts();
        }
    }

    private MemFail() {}

    /** Reads one file, or all in a folder. */
    public static List<Dataset> read(Path path, long seed) {
        return Source.files(path, ".csv").stream()
                .map(file -> dataset(Source.of(file), seed))
                .toList();
    }

    private static Dataset dataset(Source source, long seed) {
        List<Row> rows = rows(source);
        Task task = TASKS.stream()
                .filter(known -> rows.get(0).cells().isMapped(known.column()))
                .findFirst()
                .orElseThrow(() -> new DataException(source.name() + " has none of the columns "
                        + TASKS.stream().map(Task::column).toList() + ". Expected " + FORMAT + "."));
        List<Item> items = new ArrayList<>();
        List<Question> questions = new ArrayList<>();
        for (Row row : rows) {
            List<String> ids = new ArrayList<>();
            for (String fact : task.facts().apply(row)) {
                String id = "row" + row.cells().getRecordNumber() + "." + ids.size();
                ids.add(id);
                items.add(Item.fact(id, fact));
            }
            questions.addAll(task.questions().apply(row, ids));
        }
        Collections.shuffle(items, new Random(seed));
        String level = source.stem().matches(".*_(easy|hard)") ? source.stem().replaceFirst(".*_", "-") : "";
        String name = "memfail-" + task.name() + level;
        return new Dataset(
                name, Dataset.Kind.MEMFAIL, Dataset.Goal.ALL, task.k(), List.of(new Corpus(name, items, questions)));
    }

    private static List<Row> rows(Source source) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setHeader()
                .setSkipHeaderRecord(true)
                .get();
        List<Row> rows;
        try (CSVParser parser = CSVParser.parse(source.text(), format)) {
            rows = parser.stream()
                    .map(cells -> new Row(source.name() + ", row " + cells.getRecordNumber(), cells))
                    .toList();
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw new DataException(source.name() + " is cut short or is not CSV. Expected " + FORMAT + ".", e);
        }
        if (rows.isEmpty()) {
            throw new DataException(source.name() + " has no rows. Expected " + FORMAT + ".");
        }
        for (Row row : rows) {
            if (!row.cells().isConsistent()) {
                throw new DataException(row.origin() + " has " + row.cells().size()
                        + " cells, which is not what the header has. The file is cut short or is not " + FORMAT + ".");
            }
        }
        return rows;
    }

    private static List<String> chain(Row row) {
        List<String> facts = new ArrayList<>(List.of(row.cell("fact_1")));
        for (int i = 2;
                row.cells().isSet("fact_" + i) && !row.cells().get("fact_" + i).isBlank();
                i++) {
            facts.add(row.cell("fact_" + i));
        }
        return facts;
    }

    private static List<Question> coexisting(Row row, List<String> ids) {
        return List.of(new Question(row.cell("question"), ids, ids.size() + " facts", row.cell(ANSWER), null));
    }

    private static List<Question> conditional(Row row, List<String> ids) {
        String category = "condition met: " + row.cell("condition_met");
        return List.of(new Question(row.cell("question"), ids, category, row.cell(ANSWER), null));
    }

    private static List<Question> longHop(Row row, List<String> ids) {
        String query = row.cell("graded_question").replaceFirst("(?s)\\s*\\nOptions:.*", "");
        return List.of(new Question(query, ids, row.cell("hop_count") + "-hop", row.cell(ANSWER), null));
    }

    private static List<Question> persona(Row row, List<String> ids) {
        return row.json("questions").items().stream()
                .map(question -> new Question(
                        question.get("text").nonBlank(),
                        question.flag("is_misleading") ? List.of() : ids,
                        question.flag("is_misleading") ? "misleading" : "answerable",
                        question.get(ANSWER).text(),
                        null))
                .toList();
    }
}
