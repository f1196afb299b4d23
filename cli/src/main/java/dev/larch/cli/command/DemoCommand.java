package dev.larch.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Stats;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.cli.render.Outline;
import dev.larch.cli.render.Plain;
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
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Shows what the engine makes of a bundled conversation. Nothing in its output is prepared. */
@Command(
        description = {
            "Loads a bundled conversation, draws its trees, and compares tree and flat recall.",
            "It keeps nothing, unless --store says where."
        })
public final class DemoCommand extends StoreCommand {
    private static final int SHOWN_QUESTIONS = 6;
    private static final int SHOWN_HITS = 3;
    private static final int COLUMN = 56;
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
            load(
                    space,
                    records("conversation.jsonl").stream().map(MemoryJson::read).toList());
            draw(space, Tree.TIME, "The time tree keeps turns in their sessions, and summarizes each span", 2, 3);
            draw(space, Tree.TOPIC, "The topic tree groups the same turns by meaning", 1, 6);
            List<Question> questions = records("questions.jsonl").stream()
                    .map(DemoCommand::question)
                    .toList();
            heading("Tree recall beside flat recall; ✓ marks a turn that holds the answer");
            questions.stream().limit(SHOWN_QUESTIONS).forEach(question -> compare(space, question));
            score(space, questions);
        }
        heading("Now your own");
        shell.print("  larch add \"I moved to Lisbon in March.\"");
        shell.print("  larch import conversations.json");
        shell.print("  larch recall \"Which city is home now?\"");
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
        shell.print("Remembered %s between %s, in %s (storage: %s)."
                .formatted(
                        DisplayText.count(stats.memories(), "turn"),
                        speakers,
                        DisplayText.count(stats.sessions(), "session"),
                        stats.storage()));
    }

    private void draw(MemorySpace space, Tree tree, String title, int depth, int children) {
        heading(title);
        TreeView view = space.tree(tree);
        Outline.of(view, view.root(), depth, children).text(depth > 1 ? 1 : 2, shell::print);
    }

    private void compare(MemorySpace space, Question question) {
        List<Hit> tree = hits(space, question, Query.Mode.TREE, SHOWN_HITS);
        List<Hit> flat = hits(space, question, Query.Mode.FLAT, SHOWN_HITS);
        shell.print("");
        shell.print(question.query());
        row("  tree", "  flat");
        for (int rank = 0; rank < SHOWN_HITS; rank++) {
            List<String> left = cell(tree, rank, question);
            List<String> right = cell(flat, rank, question);
            for (int line = 0; line < Math.max(left.size(), right.size()); line++) {
                row(line < left.size() ? left.get(line) : "", line < right.size() ? right.get(line) : "");
            }
        }
    }

    /** A hit on at most two lines. */
    private static List<String> cell(List<Hit> hits, int rank, Question question) {
        if (rank >= hits.size()) {
            return List.of();
        }
        Hit hit = hits.get(rank);
        String mark = question.evidence().contains(hit.id()) ? "✓ " : "· ";
        String text = mark + DisplayText.line(Plain.said(hit.memory().orElseThrow(), hit.text()));
        int end = text.length() <= COLUMN ? -1 : text.lastIndexOf(' ', COLUMN);
        return end < 2 ? List.of(text) : List.of(text.substring(0, end), " " + text.substring(end));
    }

    private void row(String left, String right) {
        shell.print(
                String.format("%-" + COLUMN + "s │ %s", DisplayText.cut(left, COLUMN), DisplayText.cut(right, COLUMN))
                        .stripTrailing());
    }

    private void score(MemorySpace space, List<Question> questions) {
        heading("Share of the answering turns found, over all " + questions.size() + " bundled questions");
        shell.print(String.format("  %-13s%8s%8s", "", "top " + SHOWN_HITS, "top 10"));
        for (Query.Mode mode : List.of(Query.Mode.TREE, Query.Mode.FLAT_HYBRID, Query.Mode.FLAT)) {
            double few = 0;
            double ten = 0;
            for (Question question : questions) {
                List<Hit> hits = hits(space, question, mode, 10);
                few += found(hits, SHOWN_HITS, question) / questions.size();
                ten += found(hits, 10, question) / questions.size();
            }
            shell.print(String.format(Locale.ROOT, "  %-13s%7.0f%%%7.0f%%", EnumNames.of(mode), 100 * few, 100 * ten));
        }
    }

    private static double found(List<Hit> hits, int k, Question question) {
        long found = hits.stream()
                .limit(k)
                .map(Hit::id)
                .filter(question.evidence()::contains)
                .count();
        return (double) found / question.evidence().size();
    }

    private static List<Hit> hits(MemorySpace space, Question question, Query.Mode mode, int k) {
        return space.recall(Query.builder(question.query()).mode(mode).k(k).build())
                .hits();
    }

    private void heading(String title) {
        shell.print("");
        shell.print("== " + title + " ==");
        shell.out().flush();
    }
}
