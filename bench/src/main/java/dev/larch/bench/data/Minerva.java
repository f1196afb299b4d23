package dev.larch.bench.data;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the task files of Minerva (Xia et al. 2025), whose rows are prompts with a context and an instruction. */
public final class Minerva {
    private static final String FORMAT = "a Minerva task file with \"task\", \"prompt\" and \"reference\"";
    private static final Pattern PROMPT = Pattern.compile("Context:(.*)\\nInstruction:(.*)", Pattern.DOTALL);
    private static final Pattern ASKED = Pattern.compile("(?:word|words|sequence) \"([^\"]+)\"");

    /** The tasks that a store can be asked without a model. */
    public enum Task {
        STRING_SEARCH_WORD,
        STRING_SEARCH_SEQUENCE,
        KEY_VALUE_SEARCH,
        BATCH_KEY_VALUE_SEARCH,
        GROUP_MEMBERSHIP,
        COUNT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One prompt. {@code asked} is the word or words that its instruction quotes. */
    public record Row(Task task, String context, String asked, String reference) {}

    private Minerva() {}

    /** Reads one file, or all in a folder. */
    public static List<Row> read(Path path) {
        return Source.files(path, ".jsonl").stream()
                .flatMap(file -> Json.lines(Source.of(file), FORMAT).stream())
                .map(Minerva::row)
                .toList();
    }

    private static Row row(Json row) {
        Json name = row.get("task");
        Task task = Arrays.stream(Task.values())
                .filter(known -> known.toString().equals(name.text()))
                .findAny()
                .orElseThrow(() -> name.problem("is none of " + Arrays.toString(Task.values())));
        Json prompt = row.get("prompt");
        Matcher parts = PROMPT.matcher(prompt.text().strip());
        Matcher asked = ASKED.matcher(parts.matches() ? parts.group(2) : "");
        if (!asked.find()) {
            throw prompt.problem("is not a context and an instruction that quotes what it asks for");
        }
        return new Row(
                task,
                parts.group(1).strip(),
                asked.group(1),
                row.get("reference").text());
    }
}
