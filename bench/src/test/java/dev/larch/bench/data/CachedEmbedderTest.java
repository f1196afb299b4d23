package dev.larch.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Embedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachedEmbedderTest {
    private record Lengths(String id, List<String> asked) implements Embedder {
        @Override
        public int dimensions() {
            return 2;
        }

        @Override
        public List<float[]> embed(List<String> texts) {
            asked.addAll(texts);
            return texts.stream().map(text -> new float[] {text.length(), 1}).toList();
        }
    }

    @TempDir
    Path folder;

    @Test
    void eachModelEmbedsEachTextOnceAcrossRuns() {
        assertThat(embeddedBy("one", "a", "bb", "a")).containsExactly("a", "bb");
        assertThat(embeddedBy("one", "ccc", "bb")).containsExactly("ccc");
        assertThat(embeddedBy("two", "bb")).containsExactly("bb");
    }

    @Test
    void aDamagedOrHalfWrittenVectorIsEmbeddedAgain() throws IOException {
        embeddedBy("one", "a", "bb", "ccc");
        try (Stream<Path> files = Files.list(folder)) {
            Path file = files.findFirst().orElseThrow();
            byte[] bytes = Files.readAllBytes(file);
            bytes[18] ^= 1;
            Files.write(file, Arrays.copyOf(bytes, bytes.length - 5));
        }

        assertThat(embeddedBy("one", "a", "bb", "ccc")).containsExactly("a", "ccc");
        assertThat(embeddedBy("one", "ccc", "bb", "a")).isEmpty();
    }

    private List<String> embeddedBy(String model, String... texts) {
        List<String> asked = new ArrayList<>();
        try (Embedder cached = new CachedEmbedder(new Lengths(model, asked), folder)) {
            List<float[]> vectors = cached.embed(List.of(texts));
            for (int i = 0; i < texts.length; i++) {
                assertThat(vectors.get(i)).containsExactly(texts[i].length(), 1);
            }
        }
        return asked;
    }
}
