package dev.larch.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Stats;
import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.Location;
import dev.larch.cli.store.OpenStore;
import dev.larch.cli.store.Scratch;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Shows what the engine makes of a bundled conversation. Nothing in its output is prepared. */
@Command(
        description = {
            "Loads a bundled conversation, and shows what the trees make of it beside flat recall.",
            "It keeps nothing, unless --store says where."
        })
public final class DemoCommand extends StoreCommand {
    private static final int BATCH = 32;

    private record Question(String query, Set<String> evidence) {}

    public DemoCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() throws IOException {
        try (Scratch scratch = new Scratch();
                OpenStore open = store.embedding()
                        .open(store.namesStore() ? store.location() : new Location(scratch.path(), null), false)) {
            MemorySpace space = open.space();
            List<Memory> turns =
                    records("conversation.jsonl").stream().map(MemoryJson::read).toList();
            load(space, turns);
            new DemoScreen(space, turns, shell::print).show();
            score(
                    space,
                    records("questions.jsonl").stream()
                            .map(DemoCommand::question)
                            .toList());
        }
        shell.print("Now your own: larch import conversations.json, then larch recall \"…\" or larch serve.");
    }

    private static List<JsonNode> records(String name) throws IOException {
        try (InputStream in = DemoCommand.class.getResourceAsStream("/dev/larch/cli/demo/" + name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8)
                    .lines()
                    .map(Json::parse)
                    .toList();
        }
    }

    private static Question question(JsonNode json) {
        Fields fields = Fields.of(json, "question", List.of("query", "evidence"));
        return new Question(fields.requiredString("query"), Set.copyOf(fields.strings("evidence")));
    }

    private void load(MemorySpace space, List<Memory> turns) {
        Set<String> ids = turns.stream().map(Memory::id).collect(Collectors.toSet());
        try (Stream<Memory> stored = space.export()) {
            if (stored.anyMatch(memory -> !ids.contains(memory.id()))
                    || space.stats().memories() > turns.size()) {
                throw new IllegalArgumentException("The space \"" + space.name()
                        + "\" holds other memories. Give the demo a new one with --space.");
            }
        }
        try (Progress progress = new Progress(shell, "Remembering", turns.size())) {
            for (int from = 0; from < turns.size(); from += BATCH) {
                int to = Math.min(turns.size(), from + BATCH);
                space.importAll(turns.subList(from, to));
                progress.reach(to);
            }
        }
        summarize(space);
        Stats stats = space.stats();
        String speakers = turns.stream().map(Memory::speaker).distinct().collect(Collectors.joining(" and "));
        shell.print("Remembered %s between %s, in %s. No language model is used."
                .formatted(
                        DisplayText.count(stats.memories(), "turn"),
                        speakers,
                        DisplayText.count(stats.sessions(), "session")));
    }

    private void score(MemorySpace space, List<Question> questions) {
        String shares = Stream.of(Query.Mode.TREE, Query.Mode.FLAT_HYBRID, Query.Mode.FLAT)
                .map(mode -> EnumNames.of(mode) + " "
                        + Math.round(questions.stream()
                                .collect(Collectors.averagingDouble(question -> 100 * found(space, mode, question))))
                        + "%")
                .collect(Collectors.joining(", "));
        shell.print("");
        shell.print("Answers in the top ten, over " + questions.size() + " bundled questions: " + shares + ".");
    }

    private static double found(MemorySpace space, Query.Mode mode, Question question) {
        long found = space.recall(Query.builder(question.query()).mode(mode).build()).hits().stream()
                .map(Hit::id)
                .filter(question.evidence()::contains)
                .count();
        return (double) found / question.evidence().size();
    }
}
