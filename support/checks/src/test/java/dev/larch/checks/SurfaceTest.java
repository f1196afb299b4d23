package dev.larch.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Compares the public surface with its record, to which {@code -Dsurface.record} adds and from which nothing is taken. */
class SurfaceTest {
    private static final Path RECORD = Path.of("surface.txt");

    @Test
    void nothingThatWasReleasedIsGoneAndAllThatIsPublicIsRecorded() throws IOException, ReflectiveOperationException {
        Set<String> recorded = new TreeSet<>(Files.readAllLines(RECORD));
        Set<String> present = Surface.present();

        assertThat(recorded.stream().filter(line -> !present.contains(line)))
                .as("released, and now gone or changed")
                .isEmpty();
        List<String> added =
                present.stream().filter(line -> !recorded.contains(line)).toList();
        Set<String> owners = recorded.stream().map(SurfaceTest::owner).collect(Collectors.toSet());
        assertThat(added)
                .as("new methods that users' implementations and wrappers lack; give them a default")
                .noneMatch(line -> line.contains(": public abstract ") && owners.contains(owner(line)));
        if (Boolean.getBoolean("surface.record")) {
            Files.write(RECORD, present);
        } else {
            assertThat(added)
                    .as("public for good once released; hide it, or run with -Dsurface.record")
                    .isEmpty();
        }
    }

    private static String owner(String line) {
        return line.split(":", 2)[0];
    }
}
