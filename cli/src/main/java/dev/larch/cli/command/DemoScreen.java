package dev.larch.cli.command;

import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Profile;
import dev.larch.Query;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.cli.render.Columns;
import dev.larch.importers.json.DisplayText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What the demo asks of its conversation, as of the last turn, with flat recall's answer on the right. Nothing in the
 * engine may be tuned on these questions.
 */
record DemoScreen(MemorySpace space, List<Memory> turns, Consumer<String> out) {
    private static final int SUBJECTS = 9;
    private static final int SUBJECTS_ON_A_LINE = 3;
    private static final int BUDGET = 300;

    void show() {
        subjects();
        out.accept("");
        Columns.of(List.of("LARCH"), List.of("FLAT RECALL, by the same vectors"))
                .forEach(out);
        month("Summarize March 2024.", 5);
        profile(turns.get(0).speaker(), 6);
        ask("A fact that changed", "Where does Ines live now?", 2);
        ask("The agenda on " + day(now()), "What is coming up in the next six months?", 4);
    }

    private void subjects() {
        TreeView topics = space.tree(Tree.TOPIC);
        List<Node> all = topics.children(topics.root().id());
        List<String> largest = all.stream()
                .sorted(Comparator.comparingInt(Node::size).reversed())
                .limit(SUBJECTS)
                .map(node -> node.label() + " (" + node.size() + ")")
                .toList();
        out.accept("");
        out.accept("== Subjects: the largest of the " + all.size() + " that it found. A flat index has none.");
        for (int from = 0; from < largest.size(); from += SUBJECTS_ON_A_LINE) {
            String line = largest.stream().skip(from).limit(SUBJECTS_ON_A_LINE).collect(Collectors.joining(" · "));
            out.accept(DisplayText.cut(DisplayText.line(line), Columns.WIDTH));
        }
    }

    private void ask(String title, String question, int k) {
        compare(title, question, recall(question, Query.Mode.TREE, k), k);
    }

    /** A line starts with its date, so sorting the lines tells the month in order. */
    private void month(String question, int k) {
        compare(
                "A month",
                question,
                recall(question, Query.Mode.TREE, k).stream().sorted().toList(),
                k);
    }

    private void profile(String person, int most) {
        List<String> entries = space.profile().entries().stream()
                .filter(entry -> entry.speaker().equals(person))
                .sorted(Comparator.comparing(Profile.Entry::time).reversed())
                .limit(most)
                .map(entry -> day(entry.time()) + " " + entry.text())
                .toList();
        compare("The profile, newest first", "What do you know about " + person + "?", entries, most);
    }

    private void compare(String title, String question, List<String> ours, int k) {
        out.accept("");
        out.accept("== " + title + ": \"" + question + "\"");
        Columns.of(ours, recall(question, Query.Mode.FLAT, k)).forEach(out);
    }

    private List<String> recall(String question, Query.Mode mode, int k) {
        Query query = Query.builder(question)
                .mode(mode)
                .k(k)
                .budget(BUDGET)
                .asOf(now())
                .build();
        return space.recall(query).hits().stream().map(DemoScreen::line).toList();
    }

    private static String line(Hit hit) {
        String outdated = hit.outdated().isPresent() ? "(outdated) " : "";
        return hit.memory()
                .map(turn -> day(turn.time()) + " " + outdated + turn.speaker() + ": " + hit.text())
                .orElse(hit.text());
    }

    private Instant now() {
        return turns.get(turns.size() - 1).time();
    }

    private static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }
}
