package dev.larch.cli.render;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Node;
import dev.larch.TreeView;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ResultJson;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a tree that is drawn.
 *
 * @param hidden the number of the node's children that were left out beside those shown
 */
public record Outline(Node node, List<Outline> children, int hidden) {
    /** The most characters in a line of a drawing's text. */
    private static final int WIDTH = 110;

    private static final int LABEL = 60;

    public static Outline of(TreeView tree, Node node, int depth, int breadth) {
        List<Node> children = depth == 0 || node.childCount() == 0 ? List.of() : tree.children(node.id());
        List<Outline> shown = children.stream()
                .limit(breadth)
                .map(child -> of(tree, child, depth - 1, breadth))
                .toList();
        return new Outline(node, shown, children.size() - shown.size());
    }

    /** Draws it for a terminal, with this many lines of each summary. */
    public void text(int summaryLines, Consumer<String> out) {
        text("", "", summaryLines, out);
    }

    private void text(String branch, String trunk, int summaryLines, Consumer<String> out) {
        int room = Math.max(40, WIDTH - trunk.length());
        if (node.memory().isPresent()) {
            out.accept(branch + DisplayText.cut(DisplayText.line(leaf() + "  "), room - 10) + "["
                    + DisplayText.line(node.memory().get().id()) + "]");
            return;
        }
        out.accept(branch + Plain.node(node));
        String margin = trunk + (children.isEmpty() ? "  " : "│ ");
        boolean repeated =
                children.size() == 1 && children.get(0).node().summary().equals(node.summary());
        node.summary()
                .lines()
                .limit(repeated ? 0 : summaryLines)
                .forEach(line -> out.accept(margin + DisplayText.cut(DisplayText.line(line), room)));
        for (int i = 0; i < children.size(); i++) {
            boolean last = i == children.size() - 1 && hidden == 0;
            children.get(i).text(trunk + (last ? "└─ " : "├─ "), trunk + (last ? "   " : "│  "), summaryLines, out);
        }
        if (hidden > 0) {
            out.accept(trunk + "└─ " + more());
        }
    }

    public ObjectNode json() {
        ObjectNode json = ResultJson.node(node);
        return children.isEmpty() ? json : json.set("children", Json.array(children, Outline::json));
    }

    public void dot(Consumer<String> out) {
        out.accept("digraph larch {");
        out.accept("  rankdir=LR;");
        out.accept("  node [shape=box, style=rounded];");
        graph(
                new AtomicInteger(),
                (name, lines) -> out.accept("  " + name + " [label=\"" + join(lines, Outline::forDot, "\\n") + "\"];"),
                (from, to) -> out.accept("  " + from + " -> " + to + ";"));
        out.accept("}");
    }

    public void mermaid(Consumer<String> out) {
        out.accept("flowchart LR");
        graph(
                new AtomicInteger(),
                (name, lines) -> out.accept("  " + name + "[\"" + join(lines, Outline::forMermaid, "<br>") + "\"]"),
                (from, to) -> out.accept("  " + from + " --> " + to));
    }

    /** Nodes are numbered, so that stored text appears in labels alone. */
    private String graph(AtomicInteger count, BiConsumer<String, List<String>> box, BiConsumer<String, String> edge) {
        String name = "n" + count.getAndIncrement();
        box.accept(
                name,
                node.memory().isPresent()
                        ? List.of(leaf())
                        : Stream.concat(
                                        Stream.of(node.label() + " (" + DisplayText.number(node.size()) + ")"),
                                        node.summary().lines().limit(1))
                                .toList());
        children.forEach(child -> edge.accept(name, child.graph(count, box, edge)));
        if (hidden > 0) {
            box.accept(name + "_more", List.of(more()));
            edge.accept(name, name + "_more");
        }
        return name;
    }

    private String leaf() {
        return Plain.said(node.memory().orElseThrow(), DisplayText.cut(node.summary(), 2 * WIDTH));
    }

    private String more() {
        return "and " + DisplayText.number(hidden) + " more";
    }

    private static String join(List<String> lines, UnaryOperator<String> escape, String lineBreak) {
        return lines.stream()
                .map(line -> escape.apply(DisplayText.line(DisplayText.cut(line, LABEL))))
                .collect(Collectors.joining(lineBreak));
    }

    private static String forDot(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    }

    /** Mermaid reads HTML, Markdown, maths and directives inside labels, so all other ASCII is written as entities. */
    private static String forMermaid(String text) {
        return text.codePoints()
                .mapToObj(c -> c > 0x7f || Character.isLetterOrDigit(c) || " ,?'".indexOf(c) >= 0
                        ? Character.toString(c)
                        : "#" + c + ";")
                .collect(Collectors.joining());
    }
}
