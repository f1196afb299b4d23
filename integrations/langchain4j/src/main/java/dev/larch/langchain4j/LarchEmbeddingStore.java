package dev.larch.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingSearchResult;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.RelevanceScore;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.adapters.DocumentStore;
import dev.larch.adapters.TypedMetadata;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A space as an embedding store. A match's score is (cosine + 1) / 2, and no match is a summary.
 *
 * <p>Vectors must have the dimensions of the store's embedder, so open the store with {@link LarchModels#embedder} of
 * the model that makes them. Removing erases, as {@link MemorySpace#forget} does.
 */
public final class LarchEmbeddingStore implements EmbeddingStore<TextSegment> {
    private final DocumentStore documents;

    private LarchEmbeddingStore(MemorySpace space, Query.Mode mode) {
        this.documents = new DocumentStore(Objects.requireNonNull(space, "space"), mode);
    }

    /** Searches approximately, in logarithmic time. */
    public static LarchEmbeddingStore of(MemorySpace space) {
        return new LarchEmbeddingStore(space, Query.Mode.NEAREST);
    }

    /** Compares each query with every vector. */
    public static LarchEmbeddingStore exact(MemorySpace space) {
        return new LarchEmbeddingStore(space, Query.Mode.FLAT);
    }

    @Override
    public String add(Embedding embedding) {
        return add(embedding, null);
    }

    @Override
    public void add(String id, Embedding embedding) {
        addAll(Collections.singletonList(id), List.of(embedding), null);
    }

    @Override
    public String add(Embedding embedding, @Nullable TextSegment segment) {
        return addAll(List.of(embedding), segment == null ? null : List.of(segment))
                .get(0);
    }

    @Override
    public List<String> addAll(List<Embedding> embeddings) {
        return addAll(embeddings, null);
    }

    @Override
    public List<String> addAll(List<Embedding> embeddings, @Nullable List<TextSegment> segments) {
        List<String> ids = generateIds(embeddings == null ? 0 : embeddings.size());
        addAll(ids, embeddings, segments);
        return ids;
    }

    @Override
    public void addAll(
            @Nullable List<String> ids, @Nullable List<Embedding> embeddings, @Nullable List<TextSegment> segments) {
        List<String> names = Objects.requireNonNullElse(ids, List.of());
        List<Embedding> vectors = Objects.requireNonNullElse(embeddings, List.of());
        requireSameSize("ids", names, "embeddings", vectors);
        if (segments != null) {
            requireSameSize("embeddings", vectors, "embedded", segments);
        }
        List<Memory> memories = new ArrayList<>();
        for (int i = 0; i < vectors.size(); i++) {
            memories.add(memory(names.get(i), vectors.get(i), segments == null ? null : segments.get(i)));
        }
        if (!memories.isEmpty()) {
            documents.space().rememberAll(memories);
        }
    }

    @Override
    public EmbeddingSearchResult<TextSegment> search(EmbeddingSearchRequest request) {
        Query.Builder query = Query.builder("").vector(request.queryEmbedding().vector());
        dev.larch.Filter filter = request.filter() == null ? dev.larch.Filter.all() : matching(request.filter());
        return new EmbeddingSearchResult<>(documents.search(query, filter, request.maxResults()).stream()
                .map(LarchEmbeddingStore::match)
                .filter(match -> match.score() >= request.minScore())
                .toList());
    }

    @Override
    public CompletableFuture<EmbeddingSearchResult<TextSegment>> searchAsync(EmbeddingSearchRequest request) {
        return Blocking.call(() -> search(request));
    }

    @Override
    public void removeAll(@Nullable Collection<String> ids) {
        if (ids != null) {
            documents.remove(ids);
        }
    }

    @Override
    public void removeAll(Filter filter) {
        if (filter == null) {
            throw new IllegalArgumentException("filter cannot be null");
        }
        documents.remove(matching(filter));
    }

    /** Erases the whole space. */
    @Override
    public void removeAll() {
        documents.space().forgetAll();
    }

    /** The framework's contract tests fix the wording of this class's errors. */
    private static void requireSameSize(String name, List<?> list, String otherName, List<?> other) {
        if (list.size() != other.size()) {
            throw new IllegalArgumentException(
                    name + " size (" + list.size() + ") is not equal to " + otherName + " size (" + other.size() + ")");
        }
    }

    private static Memory memory(@Nullable String id, Embedding embedding, @Nullable TextSegment segment) {
        if (id == null || id.isBlank()) {
            throw new IllegalArgumentException("id cannot be null or blank");
        }
        Memory.Builder memory = Memory.builder().id(id).vector(embedding.vector());
        if (segment != null) {
            TypedMetadata.write(memory.text(segment.text()), segment.metadata().toMap());
        }
        return memory.build();
    }

    private static dev.larch.Filter matching(Filter filter) {
        return dev.larch.Filter.all().matching(memory -> filter.test(metadata(memory)));
    }

    private static EmbeddingMatch<TextSegment> match(Hit hit) {
        Memory memory = hit.memory().orElseThrow();
        return new EmbeddingMatch<>(
                RelevanceScore.fromCosineSimilarity(Math.max(-1, Math.min(1, hit.score()))),
                memory.id(),
                memory.vector().map(Embedding::from).orElse(null),
                memory.text().isBlank() ? null : TextSegment.from(memory.text(), metadata(memory)));
    }

    /** A memory that was stored some other way may hold values that the framework has no type for. */
    private static Metadata metadata(Memory memory) {
        Map<String, Object> values = TypedMetadata.read(memory);
        values.keySet().removeIf(String::isBlank);
        values.replaceAll((name, value) -> isSupported(value) ? value : value.toString());
        return new Metadata(values);
    }

    private static boolean isSupported(Object value) {
        return value instanceof Integer
                || value instanceof Long
                || value instanceof Float
                || value instanceof Double
                || value instanceof UUID;
    }
}
