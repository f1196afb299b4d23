package dev.larch.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Compares the public surface with its record, to which {@code -Dsurface.record} adds and from which nothing is taken. */
class SurfaceTest {
    private static final Path RECORD = Path.of("surface.txt");
    private static final Pattern PLUGGED_IN = Pattern.compile(
            "java dev\\.larch\\.(Embedder|Summarizer|Reranker|Judge|Tagger|Walker|LanguageModel): public abstract .*");

    @Test
    void nothingThatWasReleasedIsGoneAndAllThatIsPublicIsRecorded() throws IOException, ReflectiveOperationException {
        Set<String> recorded = new TreeSet<>(Files.readAllLines(RECORD));
        Set<String> present = Surface.present();

        assertThat(recorded.stream().filter(line -> !present.contains(line)))
                .as("released, and now gone or changed")
                .isEmpty();
        List<String> added =
                present.stream().filter(line -> !recorded.contains(line)).toList();
        if (!recorded.isEmpty()) {
            assertThat(added)
                    .as("new methods that users' implementations lack")
                    .noneMatch(PLUGGED_IN.asMatchPredicate());
        }
        if (Boolean.getBoolean("surface.record")) {
            Files.write(RECORD, present);
        } else {
            assertThat(added)
                    .as("public for good once released; hide it, or run with -Dsurface.record")
                    .isEmpty();
        }
    }
}
