package dev.larch.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.EmbeddingStoreWithFilteringIT;
import dev.langchain4j.store.embedding.EmbeddingStoreWithRemovalIT;
import dev.larch.Larch;
import dev.larch.testing.WordEmbedder;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The framework's own contracts, and what they leave out. */
class LarchEmbeddingStoreTest {
    private static final EmbeddingModel WORDS = new EmbeddingModel() {
        @Override
        public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
            return Response.from(
                    segments.stream().map(segment -> embedding(segment.text())).toList());
        }
    };

    private final Larch larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
    private final LarchEmbeddingStore store = LarchEmbeddingStore.of(larch.space("documents"));

    @AfterEach
    void close() {
        larch.close();
    }

    private static Embedding embedding(String text) {
        return Embedding.from(WordEmbedder.vector(text));
    }

    private static List<EmbeddingMatch<TextSegment>> search(LarchEmbeddingStore store, Embedding query) {
        return store.search(EmbeddingSearchRequest.builder()
                        .queryEmbedding(query)
                        .maxResults(Integer.MAX_VALUE)
                        .build())
                .matches();
    }

    @Test
    void scoresRunFromZeroForTheOppositeToOneForTheSame() {
        float[] opposite = WordEmbedder.vector("bees");
        for (int i = 0; i < opposite.length; i++) {
            opposite[i] *= -3;
        }
        store.addAll(List.of(embedding("bees"), Embedding.from(opposite)));

        List<EmbeddingMatch<TextSegment>> matches = search(store, embedding("bees"));

        assertThat(matches.get(0).score()).isCloseTo(1, within(1e-4));
        assertThat(matches.get(1).score()).isCloseTo(0, within(1e-4));
    }

    @Test
    void returnsEveryCopyAndNoSummary() {
        List<String> ids = IntStream.range(0, 80)
                .mapToObj(i -> store.add(embedding("bees " + i % 4), TextSegment.from("bees " + i % 4)))
                .toList();
        larch.space("documents").awaitSummaries();

        assertThat(search(store, embedding("bees")))
                .extracting(EmbeddingMatch::embeddingId)
                .containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void aSegmentKeepsItsVectorAndTypesOverARestart(@TempDir Path directory) {
        Larch.Builder builder = Larch.builder().embedder(new WordEmbedder());
        TextSegment segment = TextSegment.from(
                "bees",
                new Metadata().put("int", 1).put("float", 0.1f).put("long", 2L).put("uuid", UUID.randomUUID()));
        try (Larch first = builder.open(directory)) {
            LarchEmbeddingStore.of(first.space("documents")).add(embedding("bees"), segment);
        }
        try (Larch second = builder.open(directory)) {
            EmbeddingMatch<TextSegment> match = search(
                            LarchEmbeddingStore.exact(second.space("documents")), embedding("hives"))
                    .get(0);

            assertThat(match.embedded()).isEqualTo(segment);
            assertThat(match.embedding()).isEqualTo(embedding("bees"));
        }
    }

    @Nested
    class Filtering extends EmbeddingStoreWithFilteringIT {
        @Override
        protected EmbeddingStore<TextSegment> embeddingStore() {
            return store;
        }

        @Override
        protected EmbeddingModel embeddingModel() {
            return WORDS;
        }

        @Override
        protected boolean supportsContains() {
            return true;
        }
    }

    @Nested
    class Removal extends EmbeddingStoreWithRemovalIT {
        @Override
        protected EmbeddingStore<TextSegment> embeddingStore() {
            return store;
        }

        @Override
        protected EmbeddingModel embeddingModel() {
            return WORDS;
        }
    }
}
