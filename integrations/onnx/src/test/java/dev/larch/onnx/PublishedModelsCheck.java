package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Real models against Hugging Face's libraries. {@code .ci/models} runs it, with their token ids in a folder. */
class PublishedModelsCheck {
    private static final String RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2";

    @Test
    void unigramGivesTheIdsOfHuggingFace() {
        Path folder = Path.of(System.getProperty("token.ids"));
        Tokenizer tokenizer = Tokenizer.of(ModelFiles.parse(folder.resolve("tokenizer.json")));
        List<Settings> lines = References.rows(folder.resolve("ids.json"));

        assertThat(lines).hasSizeGreaterThan(4_000);
        assertThat(lines.stream()
                        .filter(line -> !line.list("ids", Integer.class)
                                .equals(Arrays.stream(tokenizer.encode(line.text("text", "")))
                                        .boxed()
                                        .toList()))
                        .map(line -> line.text("text", "")))
                .isEmpty();
        assertThat(tokenizer.encode("<s></s><mask>")).doesNotContain(0, 2, 250_001);
        assertThat(tokenizer.encode("a" + "\u0301".repeat(1_000_000) + "🇵🇹".repeat(200_000)))
                .isNotEmpty();
    }

    @Test
    void theMultilingualModelGivesTheVectorsOfSentenceTransformers() {
        try (OnnxEmbedder embedder = new ModelHub().embedder("multilingual")) {
            for (Settings row : References.rows(References.path("multilingual.json"))) {
                float[] vector = embedder.embed(List.of(row.text("text", ""))).get(0);

                assertThat(OnnxEmbedderTest.dot(vector, References.vector(row, "passage")))
                        .isGreaterThan(0.9999);
            }
        }
    }

    @Test
    void theRerankerGivesTheScoresOfSentenceTransformers() {
        try (OnnxReranker reranker = new ModelHub().reranker(RERANKER)) {
            References.assertScores(reranker, References.path("reranker.json"), 0.5);
        }
    }
}
