package dev.larch.spring;

import dev.larch.Filter;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.adapters.Arguments;
import dev.larch.adapters.DocumentStore;
import dev.larch.adapters.TypedMetadata;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.document.Document;
import org.springframework.ai.document.DocumentMetadata;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter.Expression;

/**
 * A space as a vector store, which embeds with the store's own {@link dev.larch.Embedder}. A document's score is its
 * cosine, or 0 if that is negative, and no result is a summary. Deleting erases, as {@link MemorySpace#forget} does.
 */
public final class LarchVectorStore implements VectorStore {
    private final DocumentStore documents;

    private LarchVectorStore(MemorySpace space, Query.Mode mode) {
        this.documents = new DocumentStore(Objects.requireNonNull(space, "space"), mode);
    }

    /** Searches approximately, in logarithmic time. */
    public static LarchVectorStore of(MemorySpace space) {
        return new LarchVectorStore(space, Query.Mode.NEAREST);
    }

    /** Compares each query with every vector. */
    public static LarchVectorStore exact(MemorySpace space) {
        return new LarchVectorStore(space, Query.Mode.FLAT);
    }

    /** Stores all of the documents or none. One with a known id replaces the old one. */
    @Override
    public void add(List<Document> added) {
        if (!added.isEmpty()) {
            documents
                    .space()
                    .rememberAll(added.stream().map(LarchVectorStore::memory).toList());
        }
    }

    @Override
    public void delete(List<String> ids) {
        documents.remove(ids);
    }

    @Override
    public void delete(Expression expression) {
        documents.remove(filter(Objects.requireNonNull(expression, "expression")));
    }

    /** A blank query, which is the request's default, lists the oldest documents that match, without scores. */
    @Override
    public List<Document> similaritySearch(SearchRequest request) {
        Filter filter = filter(request.getFilterExpression());
        if (Arguments.isBlank(request.getQuery())) {
            try (Stream<Memory> matching = documents.space().list(filter)) {
                return matching.limit(request.getTopK())
                        .map(memory -> document(memory).build())
                        .toList();
            }
        }
        return documents.search(Query.builder(request.getQuery()), filter, request.getTopK()).stream()
                .filter(hit -> score(hit) >= request.getSimilarityThreshold())
                .map(hit -> document(hit.memory().orElseThrow())
                        .metadata(DocumentMetadata.DISTANCE.value(), 1 - score(hit))
                        .score(score(hit))
                        .build())
                .toList();
    }

    private static double score(Hit hit) {
        return Math.max(0, Math.min(1, hit.score()));
    }

    private static Filter filter(@Nullable Expression expression) {
        if (expression == null) {
            return Filter.all();
        }
        Predicate<Map<String, @Nullable Object>> test = Expressions.compile(expression);
        return Filter.all().matching(memory -> test.test(memory.metadata()));
    }

    private static Memory memory(Document document) {
        String text = document.getText();
        if (text == null || Arguments.isBlank(text)) {
            throw new IllegalArgumentException(
                    "The document " + document.getId() + " has no text to embed, so none was added. Leave it out.");
        }
        return TypedMetadata.write(Memory.builder().id(document.getId()).text(text), document.getMetadata())
                .build();
    }

    private static Document.Builder document(Memory memory) {
        return Document.builder().id(memory.id()).text(memory.text()).metadata(TypedMetadata.read(memory));
    }
}
