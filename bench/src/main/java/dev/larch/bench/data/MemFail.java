package dev.larch.bench.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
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
            Function<Asked, List<Question>> questions) {
        Dataset dataset(String title, List<Corpus> corpora) {
            return new Dataset(title, Dataset.Goal.ALL, k, corpora);
        }
    }

    /** A row with the ids of its facts, and everything that its space stores. */
    private record Asked(Row row, List<String> ids, List<Item> stored) {
        List<Question> question(String query, String category) {
            return List.of(new Question(query, ids, category, row.cell(ANSWER), null));
        }
    }

    private record Row(String origin, CSVRecord cells) {
        String name() {
            return "row" + cells.getRecordNumber();
        }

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
                .flatMap(file -> datasets(Source.of(file), seed).stream())
                .toList();
    }

    /**
     * A misleading persona question asks about someone else, who often has a row too. So that file is also read with
     * each row as a space of its own, where the other person is really unknown.
     */
    private static List<Dataset> datasets(Source source, long seed) {
        List<Row> rows = rows(source);
        Task task = TASKS.stream()
                .filter(known -> rows.get(0).cells().isMapped(known.column()))
                .findFirst()
                .orElseThrow(() -> new DataException(source.name() + " has none of the columns "
                        + TASKS.stream().map(Task::column).toList() + ". Expected " + FORMAT + "."));
        String level = source.stem().matches(".*_(easy|hard)") ? source.stem().replaceFirst(".*_", "-") : "";
        String name = "memfail-" + task.name() + level;
        Dataset pooled = task.dataset(name, List.of(corpus(name, task, rows, seed)));
        if (!task.name().equals("persona")) {
            return List.of(pooled);
        }
        List<Corpus> apart = rows.stream()
                .map(row -> corpus(row.name(), task, List.of(row), seed))
                .toList();
        return List.of(pooled, task.dataset(name + "-apart", apart));
    }

    private static Corpus corpus(String name, Task task, List<Row> rows, long seed) {
        List<Item> items = new ArrayList<>();
        List<Asked> asked = new ArrayList<>();
        for (Row row : rows) {
            List<String> ids = new ArrayList<>();
            for (String fact : task.facts().apply(row)) {
                String id = row.name() + "." + ids.size();
                ids.add(id);
                items.add(Item.fact(id, fact));
            }
            asked.add(new Asked(row, ids, items));
        }
        Collections.shuffle(items, new Random(seed));
        return new Corpus(
                name,
                items,
                asked.stream()
                        .flatMap(one -> task.questions().apply(one).stream())
                        .toList());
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

    private static List<Question> coexisting(Asked asked) {
        return asked.question(asked.row().cell("question"), asked.ids().size() + " facts");
    }

    private static List<Question> conditional(Asked asked) {
        return asked.question(
                asked.row().cell("question"), "condition met: " + asked.row().cell("condition_met"));
    }

    private static List<Question> longHop(Asked asked) {
        String query = asked.row().cell("graded_question").replaceFirst("(?s)\\s*\\nOptions:.*", "");
        return asked.question(query, asked.row().cell("hop_count") + "-hop");
    }

    private static List<Question> persona(Asked asked) {
        return asked.row().json("questions").items().stream()
                .map(question -> persona(asked, question))
                .toList();
    }

    private static Question persona(Asked asked, Json question) {
        String query = question.get("text").nonBlank();
        String answer = question.get(ANSWER).text();
        if (!question.flag("is_misleading")) {
            return new Question(query, asked.ids(), "answerable", answer, null);
        }
        boolean stored = question.find("distractor")
                .filter(name ->
                        asked.stored().stream().anyMatch(item -> item.text().contains(name.text())))
                .isPresent();
        return new Question(query, List.of(), stored ? "name is stored" : "name is absent", answer, null);
    }
}
