package dev.larch.internal.persistence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A store's directory as another program sees it. */
public final class StoreFiles {
    private StoreFiles() {}

    /** Every file's bytes, as Latin-1. Empty files are not opened, since that would drop this process's locks. */
    public static Map<Path, String> contents(Path root) {
        try (Stream<Path> paths = Files.walk(root)) {
            Map<Path, String> contents = new TreeMap<>();
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.size(file) == 0 ? "" : Files.readString(file, ISO_8859_1));
            }
            return contents;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Path> holding(Path root, String text) {
        return contents(root).entrySet().stream()
                .filter(file -> file.getValue().contains(text))
                .map(Map.Entry::getKey)
                .toList();
    }

    public static Path find(Path root, String ending) {
        return contents(root).keySet().stream()
                .filter(file -> file.toString().endsWith(ending))
                .findFirst()
                .orElseThrow();
    }

    /** Copies the files of a store that is open, which gives what a killed process would leave. */
    public static void copy(Path from, Path to) throws IOException {
        for (Map.Entry<Path, String> file : contents(from).entrySet()) {
            Path target = to.resolve(from.relativize(file.getKey()));
            Files.createDirectories(target.getParent());
            Files.writeString(target, file.getValue(), ISO_8859_1);
        }
    }

    /** Garbles the first place where a file holds a text. */
    public static void garble(Path file, String text) throws IOException {
        Files.writeString(
                file, Files.readString(file, ISO_8859_1).replaceFirst(text, "?".repeat(text.length())), ISO_8859_1);
    }
}
