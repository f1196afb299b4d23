package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFolderTest {
    @TempDir
    Path folder;

    @BeforeEach
    void exportTheBundledModel() throws IOException {
        Files.write(folder.resolve("model.onnx"), Model.bundled().graph().get());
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
    void namesAMissingFile() throws IOException {
        Files.delete(folder.resolve("tokenizer.json"));

        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder)).hasMessageContaining("has no tokenizer.json");
    }

    @Test
    void namesATokenizerOfAnotherKindOrCutShort() throws IOException {
        Files.writeString(folder.resolve("tokenizer.json"), "{\"model\": {\"type\": \"Unigram\"}}");
        assertThatThrownBy(() -> OnnxEmbedder.fromFolder(folder)).hasMessageContainingAll("Unigram", "WordPiece");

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
