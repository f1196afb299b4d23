package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.larch.Larch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFolderTest {
    @TempDir
    Path folder;

    @BeforeEach
    void exportTheBundledModel() throws IOException {
        Files.write(folder.resolve("model.onnx"), Model.resource("all-minilm-l6-v2-q.onnx"));
        try (InputStream in = Model.class.getResourceAsStream("/all-minilm-l6-v2-q-tokenizer.json")) {
            Files.copy(in, folder.resolve("tokenizer.json"));
        }
        Files.writeString(folder.resolve("config.json"), "{\"hidden_size\": 384}");
    }

    @Test
    void givesTheBundledModelsVectorsWithThePrefixesPutFirst() {
        try (OnnxEmbedder bundled = new OnnxEmbedder();
                OnnxEmbedder exported = OnnxEmbedder.fromFolder(folder, "query: ", "passage: ")) {
            assertThat(exported.embedQuery("tea")).containsExactly(bundled.embedQuery("query: tea"), within(1e-6f));
            assertThat(exported.embed(List.of("tea")).get(0))
                    .containsExactly(bundled.embedQuery("passage: tea"), within(1e-6f));
        }
    }

    @Test
    void anotherPoolingGivesOtherVectorsUnderAnotherId() throws IOException {
        try (OnnxEmbedder mean = OnnxEmbedder.fromFolder(folder)) {
            Path pooling = Files.createDirectory(folder.resolve("1_Pooling")).resolve("config.json");
            Files.writeString(pooling, "{\"pooling_mode_cls_token\": true}");
            try (OnnxEmbedder first = OnnxEmbedder.fromFolder(folder)) {
                assertThat(first.id()).isNotEqualTo(mean.id());
                assertThat(OnnxEmbedderTest.dot(first.embedQuery("green tea"), mean.embedQuery("green tea")))
                        .isBetween(0.1, 0.99);
            }
        }
    }

    @Test
    void keepsTheIdThatRelease1Gave() {
        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(folder, "query: ", "passage: ")) {
            assertThat(embedder.id()).isEqualTo("onnx-5c07291e41ddf51e");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1_Pooling/config.json             | {"pooling_mode": "cls"}
            config_sentence_transformers.json | {"prompts": {"document": "text: "}}
            modules.json                      | [{"type": "sentence_transformers.models.LSTM"}]
            """)
    void aStoreOfVectorsThatLeftOutAFileOpensAsItWasAndIsToldToReembed(String file, String json, @TempDir Path store)
            throws IOException {
        float[] before;
        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(folder);
                Larch larch = Larch.builder().embedder(embedder).open(store)) {
            larch.space("ada").remember("I keep bees.");
            before = embedder.embed(List.of("tea")).get(0);
        }
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), json);

        List<String> warnings = new ArrayList<>();
        Logger log = Logger.getLogger(OnnxEmbedder.class.getName());
        log.setFilter(record -> !warnings.add(record.getMessage()));
        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(folder);
                Larch larch = Larch.builder().embedder(embedder).open(store)) {
            assertThat(larch.embedder().id()).isNotEqualTo(embedder.id());
            assertThat(larch.embedder().embed(List.of("tea")).get(0)).containsExactly(before);
            assertThat(larch.space("ada").recall("bees").hits()).hasSize(1);
            assertThat(warnings).singleElement().asString().contains("reembed");
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void aModuleThatItCannotRunGivesNoVector() throws IOException {
        Files.writeString(folder.resolve("modules.json"), "[{\"type\": \"sentence_transformers.models.LSTM\"}]");

        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder).embedQuery("tea"))
                .hasMessageContaining("LSTM");
    }

    @Test
    void findsAGraphsExternalDataBesideIt() throws IOException {
        Protobuf table = new Protobuf()
                .text(8, "table")
                .number(2, 1)
                .number(1, 30_522)
                .number(1, 1)
                .number(14, 1);
        table.message(13, new Protobuf().text(1, "location").text(2, "model.onnx_data"));
        Protobuf graph = new Protobuf()
                .text(2, "lookup")
                .message(
                        1,
                        new Protobuf()
                                .text(1, "table")
                                .text(1, "input_ids")
                                .text(2, "rows")
                                .text(4, "Gather"))
                .message(5, table)
                .message(11, value("input_ids", 7))
                .message(12, value("rows", 1));
        Protobuf model = new Protobuf()
                .number(1, 8)
                .message(8, new Protobuf().number(2, 17))
                .message(7, graph);
        Files.write(folder.resolve("model.onnx"), model.toBytes());
        Files.writeString(folder.resolve("config.json"), "{\"hidden_size\": 1}");
        Path data = Files.writeString(folder.resolve("model.onnx_data"), "@".repeat(4 * 30_522));

        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(folder)) {
            assertThat(embedder.embedQuery("tea")).containsExactly(1);
        }
        String id = OnnxEmbedder.fromFolder(folder).id();
        Files.writeString(data, "A".repeat(4 * 30_522));
        assertThat(OnnxEmbedder.fromFolder(folder).id()).isNotEqualTo(id);
    }

    private static Protobuf value(String name, int type) {
        return new Protobuf().text(1, name).message(2, new Protobuf().message(1, new Protobuf().number(1, type)));
    }

    @Test
    void namesAMissingFile() throws IOException {
        Files.delete(folder.resolve("tokenizer.json"));

        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder)).hasMessageContaining("has no tokenizer.json");
    }

    @Test
    void namesATokenizerOfAnotherKindOrCutShort() throws IOException {
        Files.writeString(folder.resolve("tokenizer.json"), "{\"model\": {\"type\": \"BPE\"}}");
        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder))
                .hasMessageContainingAll("BPE", "WordPiece", "Unigram");

        Files.writeString(folder.resolve("tokenizer.json"), "{\"model\": {");
        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder)).hasMessageContaining("tokenizer.json is cut short");
    }

    @Test
    void namesBothSizesWhenTheConfigurationIsAnotherModels() throws IOException {
        Files.writeString(folder.resolve("config.json"), "{\"hidden_size\": 768}");

        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(folder)) {
            assertThatThrownBy(() -> embedder.embed(List.of("tea", "milk", "rum")))
                    .hasMessageContainingAll("384", "768");
        }
    }

    @Test
    void loadsTheGraphOnlyToEmbed() throws IOException {
        Files.writeString(folder.resolve("model.onnx"), "not a model");

        try (OnnxEmbedder embedder = OnnxEmbedder.fromFolder(folder)) {
            assertThat(embedder.dimensions()).isEqualTo(384);
            assertThat(embedder.split("tea")).containsExactly("tea");
            assertThatThrownBy(() -> embedder.embedQuery("tea")).hasMessageContaining("is model.onnx whole?");
        }
    }
}
