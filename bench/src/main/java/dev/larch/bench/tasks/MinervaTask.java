package dev.larch.bench.tasks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.bench.data.Minerva.Row;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stores a prompt's context as memories, and puts its instruction to the index of phrases. */
final class MinervaTask {
    private static final Pattern COMMA = Pattern.compile(",\\s*");

    private MinervaTask() {}

    /** Returns whether every answer was right. */
    static boolean run(List<Row> rows, Larch larch, PrintWriter out) {
        out.println(
                "Minerva-derived: the engine's answers, which cannot be compared with those of the paper's models.");
        List<Row> wrong = rows.stream().filter(row -> !isRight(row, larch)).toList();
        rows.stream().collect(groupingBy(Row::task, TreeMap::new, toList())).forEach((task, asked) -> {
            long right = asked.size()
                    - wrong.stream().filter(row -> row.task() == task).count();
            out.printf(
                    Locale.ROOT,
                    "  %-24s %4d of %4d  %5.1f%%%n",
                    task,
                    right,
                    asked.size(),
                    100.0 * right / asked.size());
        });
        return wrong.isEmpty();
    }

    private static boolean isRight(Row row, Larch larch) {
        MemorySpace space = larch.space("minerva");
        // No question here is put by meaning, so nothing is embedded.
        space.rememberAll(
                memories(row).map(memory -> memory.searchable(false).build()).toList());
        String answer = answer(row, space);
        space.forgetAll();
        return answer.equals(row.reference());
    }

    private static Stream<Memory.Builder> memories(Row row) {
        return switch (row.task()) {
            case STRING_SEARCH_SEQUENCE -> Stream.of(Memory.builder().text(row.context()));
            case GROUP_MEMBERSHIP ->
                row.context()
                        .lines()
                        .filter(line -> line.contains(":"))
                        .map(line -> line.split(":", 2))
                        .map(list -> Memory.builder().id(list[0]).text(list[1]));
            case STRING_SEARCH_WORD, KEY_VALUE_SEARCH, BATCH_KEY_VALUE_SEARCH, COUNT ->
                COMMA.splitAsStream(row.context()).map(item -> Memory.builder().text(item));
        };
    }

    private static String answer(Row row, MemorySpace space) {
        Filter asked = Filter.all().phrase(row.asked());
        return switch (row.task()) {
            case STRING_SEARCH_WORD, STRING_SEARCH_SEQUENCE -> space.count(asked) > 0 ? "yes" : "no";
            case COUNT -> String.valueOf(space.count(asked));
            case GROUP_MEMBERSHIP ->
                space.list(asked).map(Memory::id).findFirst().orElse("no");
            case KEY_VALUE_SEARCH, BATCH_KEY_VALUE_SEARCH ->
                COMMA.splitAsStream(row.asked())
                        .flatMap(key -> space.continuations(key, Filter.all()).keySet().stream())
                        .collect(joining(", "));
        };
    }
}
