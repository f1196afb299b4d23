package dev.larch.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIllegalArgumentException;

import dev.larch.Memory;
import dev.larch.importers.json.MemoryJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A test that writes files and reads them through the public API. */
abstract class ImportTest {
    @TempDir
    Path home;

    /** What an import gave. */
    record Read(List<Memory> memories, ImportReport report) {
        List<String> each(String field) {
            return memories.stream()
                    .map(memory -> MemoryJson.write(memory).at("/" + field).asText())
                    .toList();
        }

        List<String> turns() {
            return memories.stream()
                    .map(turn -> String.join(
                            "|",
                            turn.session(),
                            turn.hasTime() ? turn.time().toString() : "",
                            turn.speaker(),
                            turn.text()))
                    .toList();
        }

        String remarks() {
            return report.formats() + "\n" + String.join("\n", report.remarks());
        }
    }

    Path file(String name, String content) {
        return file(name, content.getBytes(UTF_8));
    }

    Path file(String name, byte[] content) {
        try {
            Files.createDirectories(home.resolve(name).getParent());
            return Files.write(home.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Read read(Path file) {
        return read(file, new Importer());
    }

    static Read read(Path file, Importer importer) {
        try {
            List<Memory> memories = new ArrayList<>();
            return new Read(memories, importer.read(file, memories::add));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String refused(Path file) {
        return refused(file, new Importer());
    }

    static String refused(Path file, Importer importer) {
        IllegalArgumentException refusal = catchIllegalArgumentException(() -> read(file, importer));
        assertThat(refusal).as("the refusal of " + file).isNotNull();
        return refusal.getMessage();
    }
}
