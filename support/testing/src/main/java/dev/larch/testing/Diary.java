package dev.larch.testing;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.TreeView;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Memories with more text than fits a summary, so that a summarizer is called. */
public final class Diary {
    private static final List<String> SUBJECTS = List.of("the bees", "the boat", "the choir", "the allotment");

    private Diary() {}

    public static List<Memory> entries(int count) {
        return IntStream.range(0, count)
                .mapToObj(day -> Memory.builder()
                        .speaker("Ada")
                        .session("diary")
                        .text("On day " + day + " I spent " + (day * 7 % 50 + 10) + " minutes on "
                                + SUBJECTS.get(day % SUBJECTS.size())
                                + ", and wrote down what to bring next time in case the weather holds until then.")
                        .build())
                .toList();
    }

    /** The summaries of both trees' inner nodes. */
    public static List<String> summaries(MemorySpace space) {
        return Stream.of(Tree.values())
                .map(space::tree)
                .flatMap(tree -> summaries(tree, tree.root()))
                .toList();
    }

    private static Stream<String> summaries(TreeView tree, Node node) {
        return node.childCount() == 0
                ? Stream.empty()
                : Stream.concat(
                        Stream.of(node.summary()),
                        tree.children(node.id()).stream().flatMap(child -> summaries(tree, child)));
    }
}
