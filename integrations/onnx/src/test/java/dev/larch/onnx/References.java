package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.larch.Reranker;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What Hugging Face's libraries gave, as {@code src/test/python/references.py} wrote it down. */
final class References {
    private References() {}

    static Path path(String name) {
        try {
            return Path.of(Objects.requireNonNull(References.class.getResource("/references/" + name))
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<Settings> rows(Path file) {
        List<Settings> rows = ModelFiles.parse(file).list(Settings.ITEMS, Settings.class);
        assertThat(rows).isNotEmpty();
        return rows;
    }

    static float[] vector(Settings row, String name) {
        FloatBuffer vector = FloatBuffer.allocate(row.list(name, Number.class).size());
        row.list(name, Number.class).forEach(value -> vector.put(value.floatValue()));
        return vector.array();
    }

    static void assertScores(Reranker reranker, Path file, double tolerance) {
        for (Settings row : rows(file)) {
            assertThat(reranker.score(row.text("query", ""), List.of(row.text("text", "")))
                            .get(0))
                    .isCloseTo(row.real("score", Double.NaN), within(tolerance));
        }
    }

    /** Copies a tiny model, for a test that changes it. */
    static Path copy(String model, Path folder) throws IOException {
        Path source = path("tiny/" + model);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = folder.resolve(source.relativize(file).toString());
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
        return folder;
    }
}
