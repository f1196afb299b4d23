package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.larch.Larch;
import dev.larch.Reranker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private final ModelHub hub = new ModelHub(Map.of("HF_HUB_OFFLINE", "1"), (file, bytes, total) -> {});

    @TempDir
    Path folder;

    /** Between them they have every pooling, a dense layer, prompts and both tokenizers. */
    @ParameterizedTest
    @ValueSource(strings = {"bert", "xlm-roberta", "mpnet", "distilbert"})
    void givesTheVectorsOfSentenceTransformers(String kind) {
        Path model = References.path("tiny/" + kind);
        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(model)) {
            for (Settings row : References.rows(model.resolve("expected.json"))) {
                String text = row.text("text", "");

                assertThat(embedder.embed(List.of(text)).get(0))
                        .hasSize(embedder.dimensions())
                        .containsExactly(References.vector(row, "passage"), within(2e-4f));
                assertThat(embedder.embedQuery(text)).containsExactly(References.vector(row, "query"), within(2e-4f));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bert-reranker", "xlm-roberta-reranker"})
    void givesACrossEncodersScoresAndTakesTextsOfAnyLength(String kind) {
        Path model = References.path("tiny/" + kind);
        try (OnnxReranker reranker = hub.reranker(model.toString())) {
            References.assertScores(unrounded(model), model.resolve("expected.json"), 0.002);
            References.assertScores(reranker, model.resolve("expected.json"), 0.05);
            assertThat(reranker.score("why ".repeat(500), List.of("", "so ".repeat(500))))
                    .allMatch(Double::isFinite);
        }
    }

    /** The same cross-encoder with its weights as they are. */
    private static Reranker unrounded(Path model) {
        Settings config = ModelFiles.parse(model.resolve("config.json"));
        Checkpoint checkpoint = new Checkpoint(
                Architecture.of(config).orElseThrow(), config, new Safetensors(model.resolve("model.safetensors")));
        Tokenizer words = Tokenizer.of(ModelFiles.parse(model.resolve("tokenizer.json")));
        return (query, texts) -> {
            try (Network network = new CheckpointNetwork(checkpoint, false)) {
                float[][] rows = network.run(words.frame().pair(words.encode(query), words.encode(texts.get(0))));
                return List.of((double) checkpoint.classifier().apply(rows[0])[0]);
            }
        };
    }

    @Test
    void anEmbedderAndARerankerAreNotTakenForEachOther() {
        assertThatThrownBy(() -> hub.reranker(References.path("tiny/bert").toString()))
                .hasMessageContaining("is no cross-encoder");
        assertThatThrownBy(
                        () -> hub.embedder(References.path("tiny/bert-reranker").toString()))
                .hasMessageContaining("no embedder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            config.json           | "gelu"             | "relu"          | has no model.onnx
            1_Pooling/config.json | "cls"              | "median"        | median
            3_Dense/config.json   | Tanh               | Softsign        | Softsign
            modules.json          | dense.Dense        | lstm.LSTM       | LSTM
            modules.json          | 3_Dense            | 9_Dense         | has no 9_Dense/config.json
            tokenizer.json        | TemplateProcessing | ByteLevel       | ByteLevel
            """)
    void refusesWhatItWouldGetWrong(String name, String was, String is, String message) throws IOException {
        Path file = References.copy("bert", folder).resolve(name);
        Files.writeString(file, Files.readString(file).replace(was, is));

        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 9_000})
    void namesWeightsThatAreCutShort(int length) throws IOException {
        Path weights = References.copy("bert", folder).resolve("model.safetensors");
        Files.write(weights, Arrays.copyOf(Files.readAllBytes(weights), length));

        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder))
                .hasMessageContaining("model.safetensors is cut short");
    }

    @Test
    void aStoreFindsItsModelAndPrefixesAgainAndFollowsAFolderThatMoved() throws IOException {
        Path model = References.copy("bert", folder.resolve("a model | 100%"));
        Path store = folder.resolve("store");
        float[] query = remember(model, store);
        try (Larch larch = Larch.open(store)) {
            assertThat(larch.embedder().embedQuery("bees")).containsExactly(query);
        }

        Path moved = Files.move(model, folder.resolve("moved"));
        assertThatThrownBy(() -> Larch.open(store)).hasMessageContainingAll("a model | 100%", "--model");
        remember(moved, store);

        try (Larch larch = Larch.open(store)) {
            assertThat(larch.space("ada").recall("bees").hits()).isNotEmpty();
            assertThat(larch.faults()).isEmpty();
        }
        assertThatThrownBy(() -> Larch.builder().embedder(new OnnxEmbedder()).open(store))
                .hasMessageContainingAll("moved", "reembed");
    }

    private static float[] remember(Path model, Path store) {
        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(model, "q|\n: ", "p: ");
                Larch larch = Larch.builder().embedder(embedder).open(store)) {
            larch.space("ada").remember("I keep bees.");
            return embedder.embedQuery("bees");
        }
    }
}
