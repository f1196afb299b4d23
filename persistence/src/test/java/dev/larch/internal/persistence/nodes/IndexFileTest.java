package dev.larch.internal.persistence.nodes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexFileTest {
    private static final int VALUE = 50_000;

    @TempDir
    Path directory;

    private final Random random = new Random(1);

    @Test
    void aSaveOverAnEarlierIndexWritesWhatDiffersAndLeavesNothingThatWent() throws IOException {
        StringBuilder content = new StringBuilder(noise(700_000) + "\0".repeat(40_000) + noise(800_000));
        IndexFile index = save(content, null);
        for (int round = 0; round < 12; round++) {
            int at = random.nextInt(600_000) + (round % 2) * 800_000;
            String gone = content.substring(at, at + 20);
            content.delete(at, at + 20).insert(random.nextInt(content.length()), noise(round));
            String before = file();

            index = save(content, index);

            String after = file();
            assertThat(before.contains(gone) && !after.contains(gone)).isTrue();
            assertThat(IntStream.range(0, after.length())
                            .filter(i -> i >= before.length() || before.charAt(i) != after.charAt(i))
                            .count())
                    .isLessThan(60_000);
            assertThat(read(index).contentEquals(content)).isTrue();
        }
        assertThat(index.isWorn()).isFalse();
        index = save(new StringBuilder("little"), index);
        assertThat(read(index)).isEqualTo("little");
        assertThat(file().replace("\0", "").length()).isLessThan(10);
        assertThat(index.isWorn()).isTrue();
    }

    @Test
    void aChangedByteIsFoundBeforeAnyValueIsRead() throws IOException {
        IndexFile index = save(new StringBuilder("some words"), null);
        Files.writeString(IndexFile.path(directory, 1), file().replace("some", "same"), ISO_8859_1);

        assertThatThrownBy(() -> read(index)).hasMessageContaining("does not match its checksum");
    }

    private IndexFile save(StringBuilder content, IndexFile earlier) throws IOException {
        try (IndexWriter writer = new IndexWriter(directory, 1, earlier)) {
            for (int at = 0; at < content.length(); at += VALUE) {
                writer.put(
                        at / VALUE,
                        content.substring(at, Math.min(content.length(), at + VALUE))
                                .getBytes(ISO_8859_1));
            }
            return writer.finish();
        }
    }

    private String read(IndexFile index) {
        return index.read(directory, values -> {
            StringBuilder content = new StringBuilder();
            for (int key = 0; values.get(key) != null; key++) {
                content.append(new String(values.get(key), ISO_8859_1));
            }
            return content.toString();
        });
    }

    private String file() throws IOException {
        return Files.readString(IndexFile.path(directory, 1), ISO_8859_1);
    }

    private String noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return new String(bytes, ISO_8859_1);
    }
}
