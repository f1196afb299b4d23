package dev.larch.durability;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.larch.Harness;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.TreeView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a user can see of a store, in forms that are easy to compare. */
final class Seen {
    private Seen() {}

    static List<String> ids(MemorySpace space) {
        return space.export().map(Memory::id).toList();
    }

    /** Both trees as nested lists of memory ids. */
    static String shape(MemorySpace space) {
        return Stream.of(Tree.values())
                .map(space::tree)
                .map(tree -> shape(tree, tree.root()))
                .collect(Collectors.joining("\n"));
    }

    private static String shape(TreeView tree, Node node) {
        return node.memory()
                .map(Memory::id)
                .orElseGet(() -> tree.children(node.id()).stream()
                        .map(child -> shape(tree, child))
                        .toList()
                        .toString());
    }

    /** The label and summary of every node of both trees. */
    static String summaries(MemorySpace space) {
        return Harness.nodes(space).stream()
                .map(node -> node.label() + "\n" + node.summary())
                .collect(Collectors.joining("\n"));
    }

    static List<Path> paths(Path root) {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path file(Path root, String ending) {
        return paths(root).stream()
                .filter(path -> path.toString().endsWith(ending))
                .findFirst()
                .orElseThrow();
    }

    /** The bytes, as Latin-1, of each file that has any. Opening the empty lock file would drop this process's locks. */
    static Map<Path, String> bytes(Path root) throws IOException {
        Map<Path, String> bytes = new TreeMap<>();
        for (Path path : paths(root)) {
            if (Files.isRegularFile(path) && Files.size(path) > 0) {
                bytes.put(path, Files.readString(path, ISO_8859_1));
            }
        }
        return bytes;
    }

    static boolean onDisk(Path root, String text) throws IOException {
        return bytes(root).values().stream().anyMatch(bytes -> bytes.contains(text));
    }

    /** Copies a store's files. If it is open, that gives what a killed process would leave. */
    static void copy(Path from, Path to) throws IOException {
        for (Path path : paths(from)) {
            Path target = to.resolve(from.relativize(path));
            if (Files.isDirectory(path)) {
                Files.createDirectories(target);
            } else {
                Files.write(target, Files.size(path) == 0 ? new byte[0] : Files.readAllBytes(path));
            }
        }
    }
}
