package dev.larch.internal.summary;

import dev.larch.Tree;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node as users name it: {@code topic:n4} is an inner node, and {@code time:m17} a leaf. */
public record NodeId(Tree tree, int node) {
    private static final Pattern FORM = Pattern.compile("(topic|time):([nm])(\\d{1,9})");

    public static Optional<NodeId> parse(String id) {
        Matcher parts = FORM.matcher(id);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int number = Integer.parseInt(parts.group(3));
        return Optional.of(new NodeId(
                parts.group(1).equals("topic") ? Tree.TOPIC : Tree.TIME,
                parts.group(2).equals("n") ? ~number : number));
    }

    @Override
    public String toString() {
        return (tree == Tree.TOPIC ? "topic:" : "time:") + (node < 0 ? "n" + ~node : "m" + node);
    }
}
