package dev.larch.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.larch.Larch;
import dev.larch.testing.WordEmbedder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.document.Document;
import org.springframework.ai.test.vectorstore.BaseVectorStoreTests;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;

/** The framework's own contract, and what it leaves out. Its tests mostly sleep, so they run side by side. */
@Execution(ExecutionMode.CONCURRENT)
class LarchVectorStoreTest extends BaseVectorStoreTests {
    private final Larch larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
    private final VectorStore store = LarchVectorStore.of(larch.space("documents"));

    @Override
    protected void executeTest(Consumer<VectorStore> test) {
        test.accept(store);
    }

    @AfterEach
    void close() {
        larch.close();
    }

    private void addThree() {
        store.add(List.of(
                new Document(
                        "a",
                        "bees",
                        Map.of(
                                "year",
                                2020,
                                "land",
                                "BG",
                                "tags",
                                List.of("x", "y"),
                                "at",
                                Instant.EPOCH.plusMillis(500))),
                new Document(
                        "b",
                        "bees and boats",
                        Map.of("year", 2023.5, "land", "NL", "is new", true, "at", Instant.EPOCH)),
                new Document("c", "choirs", Map.of("land", 7))));
    }

    private String ids(SearchRequest.Builder request) {
        return store.similaritySearch(request.build()).stream()
                .map(Document::getId)
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "year == 2020.0; a",
                "year != 2020; bc",
                "year < 2023; a",
                "year <= 2023.5; ab",
                "year > 2020; b",
                "year >= 2020; ab",
                "land > 'BG'; b",
                "land in ['BG', 'NL']; ab",
                "land nin ['BG']; bc",
                "tags == 'y'; a",
                "'is new' == true; b",
                "year IS NULL; c",
                "year IS NOT NULL; ab",
                "NOT(land == 'BG' || land == 7); b",
                "(year > 1 || land == 7) && land != 'NL'; ac"
            })
    void filtersByExpression(String expression, String expected) {
        addThree();

        assertThat(ids(SearchRequest.builder().query("bees").filterExpression(expression)))
                .isEqualTo(expected);
    }

    @Test
    void comparesTimesAsTimes() {
        addThree();

        assertThat(ids(SearchRequest.builder()
                        .filterExpression(new FilterExpressionBuilder()
                                .gt("at", Instant.EPOCH)
                                .build())))
                .isEqualTo("a");
    }

    @Test
    void honoursTheThresholdAndTheCount() {
        addThree();

        assertThat(ids(SearchRequest.builder().query("bees").similarityThreshold(0.3)))
                .isEqualTo("ab");
        assertThat(ids(SearchRequest.builder().query("bees").topK(1))).isEqualTo("a");
        assertThat(ids(SearchRequest.builder().query("bees").topK(Integer.MAX_VALUE)))
                .isEqualTo("abc");
    }

    @Test
    void aKnownIdIsReplacedAndAnUnknownOneIsPassedOver() {
        addThree();
        store.add(List.of(new Document("a", "wasps", Map.of("year", 2024))));
        store.delete(List.of("b", "c", "unknown"));

        assertThat(store.similaritySearch("wasps")).singleElement().satisfies(found -> {
            assertThat(found.getText()).isEqualTo("wasps");
            assertThat(found.getScore()).isCloseTo(1, within(1e-4));
            assertThat(found.getMetadata()).containsEntry("year", 2024).containsOnlyKeys("year", "distance");
        });
    }

    @Test
    void aDocumentWithoutTextIsNamedAndNothingIsAdded() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> store.add(List.of(new Document("bees"), new Document("page-7", " ", Map.of()))))
                .withMessageContaining("page-7");
        assertThat(store.similaritySearch("bees")).isEmpty();
    }
}
