package dev.larch.bench.data;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a user's own data: memories in Larch's memory format, and questions that name their evidence by id. */
public final class JsonLines {
    private static final String MEMORY = "one {\"id\": ..., \"text\": ...} on each line";
    private static final String QUESTION = "one {\"query\": ..., \"evidence\": [ids]} on each line";

    private JsonLines() {}

    public static Dataset read(Path memories, Path questions) {
        Source source = Source.of(memories);
        return dataset(source.stem(), source, Source.of(questions));
    }

    /** Reads a question set: a folder with one folder for each space, which has memories.jsonl and questions.jsonl. */
    public static Dataset set(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new DataException(folder + " is no folder. A set has one folder for each of its spaces.");
        }
        List<Corpus> spaces = Source.files(folder, "memories.jsonl", "questions.jsonl").stream()
                .map(file -> file.resolveSibling("memories.jsonl"))
                .distinct()
                .map(memories -> corpus(
                        name(memories.resolve("..")),
                        Source.of(memories),
                        Source.of(memories.resolveSibling("questions.jsonl"))))
                .toList();
        return new Dataset(name(folder), Dataset.Goal.SHARE, 10, spaces);
    }

    private static String name(Path folder) {
        return String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    }

    /** The conversation of {@code larch demo}. */
    public static Dataset bundled() {
        return dataset("demo", Source.bundled("demo/conversation.jsonl"), Source.bundled("demo/questions.jsonl"));
    }

    private static Dataset dataset(String name, Source memories, Source questions) {
        return new Dataset(name, Dataset.Goal.SHARE, 10, List.of(corpus(name, memories, questions)));
    }

    private static Corpus corpus(String name, Source memories, Source questions) {
        Map<String, Item> items = new LinkedHashMap<>();
        for (Json line : Json.lines(memories, MEMORY)) {
            // A memory without an id can only be a distractor, so any unused id will do.
            String id = line.find("id").map(Json::nonBlank).orElse("(unnamed " + items.size() + ")");
            Item item = item(id, line);
            Item earlier = items.putIfAbsent(id, item);
            if (earlier != null && !earlier.equals(item)) {
                throw line.get("id").problem("was used for another memory, so evidence that names it is ambiguous");
            }
        }
        List<Question> asked = Json.lines(questions, QUESTION).stream()
                .map(line -> question(line, items.keySet(), memories.name()))
                .toList();
        return new Corpus(name, new ArrayList<>(items.values()), asked);
    }

    static Item item(String id, Json line) {
        return new Item(id, line.get("text").nonBlank(), text(line, "speaker"), text(line, "session"), time(line));
    }

    private static Question question(Json line, Set<String> ids, String memories) {
        for (Json id : line.get("evidence").items()) {
            if (!ids.contains(id.text())) {
                throw id.problem("is " + id.node() + ", which is not an id in " + memories);
            }
        }
        return new Question(
                line.get("query").nonBlank(),
                line.get("evidence").texts(),
                line.find("category").map(Json::text).orElse("all"),
                text(line, "answer"),
                time(line),
                line.find("budget").map(JsonLines::budget).orElse(Question.USUAL_BUDGET));
    }

    private static int budget(Json tokens) {
        if (!tokens.node().canConvertToExactIntegral()
                || !tokens.node().canConvertToInt()
                || tokens.node().intValue() < 1) {
            throw tokens.problem("is " + tokens.node() + "; expected a number of tokens");
        }
        return tokens.node().intValue();
    }

    private static @Nullable String text(Json line, String field) {
        return line.find(field).map(Json::text).filter(text -> !text.isBlank()).orElse(null);
    }

    private static @Nullable Instant time(Json line) {
        return line.find("time")
                .map(time -> time.time(JsonLines::parseTime, "2024-03-08T13:56:00Z"))
                .orElse(null);
    }

    /** ISO 8601 as databases and data frames write it too, or seconds or milliseconds since 1970. */
    private static Instant parseTime(String written) {
        if (written.matches("\\d{9,10}(\\.\\d+)?|\\d\\.\\d+E[89]")) {
            return Instant.ofEpochMilli(Math.round(Double.parseDouble(written) * 1000));
        }
        if (written.matches("\\d{12,13}")) {
            return Instant.ofEpochMilli(Long.parseLong(written));
        }
        String text = written.replaceFirst(" ", "T").replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
        if (!text.contains("T")) {
            return LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        }
        return text.matches(".*T.*[Z+-].*")
                ? OffsetDateTime.parse(text).toInstant()
                : LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
    }
}
