package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.larch.Embedder;
import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class OnnxEmbedderTest {
    private static final OnnxEmbedder EMBEDDER = new OnnxEmbedder();
    private static final Tokenizer WORDS = Model.bundled().tokenizer().get();
    private static final String FILLER = "The committee met again and went over the same agenda. ";

    @AfterAll
    static void close() {
        EMBEDDER.close();
    }

    @Test
    void isFoundOnTheClassPath() {
        try (Embedder found = ServiceLoader.load(Embedder.class).findFirst().orElseThrow()) {
            assertThat(found.id()).isEqualTo("all-minilm-l6-v2-q");
            assertThat(found.dimensions()).isEqualTo(384);
        }
    }

    @Test
    void putsParaphrasesCloserThanOtherTopics() {
        float[] query = EMBEDDER.embedQuery("My bicycle has a flat tyre.");
        List<float[]> texts = EMBEDDER.embed(List.of("The bike's wheel is punctured.", "We baked a plum cake."));

        assertThat(dot(query, query)).isCloseTo(1, within(1e-5));
        assertThat(dot(query, texts.get(0))).isGreaterThan(0.5);
        assertThat(dot(query, texts.get(1))).isLessThan(0.2);
    }

    @Test
    void aTextsVectorDoesNotDependOnItsBatchOrThread() {
        List<String> texts =
                IntStream.range(0, 12).mapToObj(i -> FILLER.repeat(i % 4) + i).toList();

        List<float[]> together = EMBEDDER.embed(texts);

        IntStream.range(0, texts.size())
                .parallel()
                .forEach(i -> assertThat(EMBEDDER.embedQuery(texts.get(i))).isEqualTo(together.get(i)));
    }

    @Test
    void readsToTheEndOfATextLongerThanTheWindow() {
        String start = FILLER.repeat(55);
        float[] query = EMBEDDER.embedQuery("volcanoes and lava");

        List<float[]> vectors = EMBEDDER.embed(List.of(start, start + "Lava poured from the volcano. ".repeat(30)));

        assertThat(dot(query, vectors.get(1))).isGreaterThan(dot(query, vectors.get(0)) + 0.1);
    }

    @Test
    void aFactAtTheEndOfAFiftyKilobyteMemoryIsFound() {
        String minutes = FILLER.repeat(50_000 / FILLER.length()) + "The spare key is under the blue flowerpot.";
        try (Larch larch = Larch.builder().embedder(EMBEDDER).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.remember("The garage needs a new door.");
            space.remember("I lost my wallet on the tram.");
            String id = space.remember(minutes).id();

            assertThat(space.recall("Where is the spare key?").hits())
                    .hasSize(3)
                    .first()
                    .extracting(Hit::id)
                    .isEqualTo(id);
        }
    }

    @Test
    void cutsLongTextAtSentenceEnds() {
        List<String> pieces = EMBEDDER.split(FILLER.repeat(40));

        assertThat(pieces).hasSize(4).allMatch(piece -> piece.startsWith("The committee") && piece.endsWith(". "));
        assertThat(EMBEDDER.split(FILLER)).containsExactly(FILLER);
    }

    @Test
    void piecesOfAnyTextFitTheModelAndJoinToTheText() {
        String[] parts = {"word ", "Done. ", "\n", "森", "。", "한글", "🌲", "qzx", "....", " ", "a,b", "e\u0301"};
        Random random = new Random(7);
        for (int round = 0; round < 100; round++) {
            StringBuilder text = new StringBuilder("Start");
            for (int run = random.nextInt(8); run > 0; run--) {
                text.append(parts[random.nextInt(parts.length)].repeat(random.nextInt(300)));
            }

            List<String> pieces = EMBEDDER.split(text.toString());

            assertThat(String.join("", pieces)).isEqualTo(text.toString());
            assertThat(pieces).allMatch(piece -> !piece.isBlank() && WORDS.encode(piece).length <= 126);
        }
    }

    @Test
    void refusesWorkOnceClosed() {
        OnnxEmbedder embedder = new OnnxEmbedder();
        embedder.close();

        assertThatThrownBy(() -> embedder.embedQuery("late")).hasMessageContaining("closed");
    }

    static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
