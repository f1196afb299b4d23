package dev.larch.importers.pass;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.file.Remedy;
import dev.larch.importers.json.DisplayText;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Map.Entry;
import java.util.Optional;
import java.util.Set;

/** The fields that the user has named with {@code --column}, each a name or a path such as {@code author.name}. */
public final class Columns {
    private static final int MAX_SEEN = 12;
    private static final int MAX_CANDIDATES = 3;
    private static final int MAX_LEAVES = 500;

    private final Map<String, String> given;
    private final Set<String> matched = new HashSet<>();
    private final Set<String> seen = new LinkedHashSet<>();

    /** The list that the text's path goes through, with the paths that are left within each of its items. */
    public record Nesting(JsonNode items, Map<String, String> within) {}

    public Columns(Map<String, String> given) {
        this.given = given;
    }

    /** The value at a path. A name matches however it is spelled, and a number picks a list's item. */
    public static JsonNode at(JsonNode record, String path) {
        JsonNode whole = child(record, path);
        return whole.isMissingNode() ? steps(path).stream().reduce(record, Columns::child, (a, b) -> b) : whole;
    }

    private static List<String> steps(String path) {
        return List.of(path.replace("[]", "").replace("]", "").split("[.\\[/]", -1));
    }

    private static JsonNode child(JsonNode node, String name) {
        if (node.isArray()) {
            return name.matches("\\d{1,9}") ? node.path(Integer.parseInt(name)) : MissingNode.getInstance();
        }
        String key = FieldNames.key(name);
        return node.has(name)
                ? node.path(name)
                : node.propertyStream()
                        .filter(field ->
                                !key.isEmpty() && FieldNames.key(field.getKey()).equals(key))
                        .map(Entry::getValue)
                        .findFirst()
                        .orElse(MissingNode.getInstance());
    }

    /** Where the text's path goes through a list without picking an item, every item is a record. */
    public static Optional<Nesting> nesting(JsonNode record, Map<String, String> paths) {
        String path = paths.getOrDefault("text", "");
        if (path.isEmpty() || !at(record, path).isMissingNode()) {
            return Optional.empty();
        }
        List<String> steps = steps(path);
        JsonNode node = record;
        for (int i = 0; i < steps.size() - 1; i++) {
            node = child(node, steps.get(i));
            if (node.isArray() && child(node, steps.get(i + 1)).isMissingNode()) {
                String prefix = String.join(".", steps.subList(0, i + 1)) + ".";
                Map<String, String> within = new LinkedHashMap<>(paths);
                within.replaceAll((field, other) -> {
                    String dotted = String.join(".", steps(other));
                    return dotted.startsWith(prefix) ? dotted.substring(prefix.length()) : other;
                });
                return Optional.of(new Nesting(node, within));
            }
        }
        return Optional.empty();
    }

    /** The values that a record has at these paths, by field. */
    public Map<String, JsonNode> values(JsonNode record, Map<String, String> paths) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        paths.forEach((field, path) -> {
            JsonNode value = path.isEmpty() ? MissingNode.getInstance() : at(record, path);
            if (!value.isMissingNode()) {
                matched.add(field);
                values.put(field, value);
            }
        });
        if (!paths.isEmpty() && seen.isEmpty()) {
            leaves(record).keySet().stream().limit(MAX_SEEN).forEach(path -> seen.add(DisplayText.cut(path, 60)));
        }
        return values;
    }

    /** A table has checked its own header. */
    public void allMatched() {
        matched.addAll(given.keySet());
    }

    public void checkMatched(String input) {
        given.forEach((field, path) -> {
            if (!path.isEmpty() && !matched.contains(field)) {
                throw new MalformedInput(
                        input,
                        "--column " + field + "=" + path + " matches nothing"
                                + (seen.isEmpty()
                                        ? "; there are no columns or fields."
                                        : "; the first record has " + seen + "."));
            }
        });
    }

    /** The paths that may hold a record's text: those named like one, and then the longest. */
    public static List<Remedy> textCandidates(JsonNode record) {
        Comparator<Entry<String, JsonNode>> likelier =
                Comparator.comparing(leaf -> !FieldNames.means("text", last(leaf.getKey())));
        return leaves(record).entrySet().stream()
                .filter(leaf -> leaf.getValue().isTextual()
                        && !leaf.getValue().textValue().isBlank())
                .filter(leaf -> !FieldNames.isLabel(last(leaf.getKey())))
                .sorted(likelier.thenComparing(
                        leaf -> -leaf.getValue().textValue().length()))
                .limit(MAX_CANDIDATES)
                .map(leaf -> new Remedy(Remedy.Option.COLUMN, leaf.getKey()))
                .toList();
    }

    private static String last(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    private static Map<String, JsonNode> leaves(JsonNode record) {
        Map<String, JsonNode> leaves = new LinkedHashMap<>();
        addLeaves("", record, leaves);
        return leaves;
    }

    private static void addLeaves(String path, JsonNode node, Map<String, JsonNode> leaves) {
        if (leaves.size() >= MAX_LEAVES || path.length() > 200) {
            return;
        }
        if (node.isObject()) {
            node.forEachEntry((name, value) -> addLeaves(path.isEmpty() ? name : path + "." + name, value, leaves));
        } else if (node.isArray()) {
            node.valueStream().limit(5).forEach(item -> addLeaves(path, item, leaves));
        } else {
            leaves.merge(
                    path,
                    node,
                    (one, other) -> one.asText().length() < other.asText().length() ? other : one);
        }
    }
}
