package dev.larch.bench.peers;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.Index;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** LangChain4j's in-memory store, which scans. It is filled in one batch, which is its fastest way. */
public final class LangChain4jIndex implements Index {
    private static final TextSegment TEXT = TextSegment.from("memory");

    private final InMemoryEmbeddingStore<TextSegment> store = new InMemoryEmbeddingStore<>();
    private final List<String> ids = new ArrayList<>();
    private final List<Embedding> embeddings = new ArrayList<>();
    private final String label;
    private final float[][] vectors;
    private long comparisons;

    public LangChain4jIndex(Contender contender, float[][] vectors) {
        this.vectors = vectors;
        label = contender.label();
    }

    @Override
    public void add(int id) {
        ids.add(Integer.toString(id));
        embeddings.add(Embedding.from(vectors[id]));
        if (ids.size() == vectors.length) {
            store.addAll(ids, embeddings, Collections.nCopies(ids.size(), TEXT));
        }
    }

    @Override
    public Map<String, Searcher> seal() {
        return Map.of(label, (query, k, effort) -> search(query, k));
    }

    private int[] search(float[] query, int k) {
        comparisons += ids.size();
        EmbeddingSearchRequest request = EmbeddingSearchRequest.builder()
                .queryEmbedding(Embedding.from(query))
                .maxResults(k)
                .build();
        return store.search(request).matches().stream()
                .mapToInt(match -> Integer.parseInt(match.embeddingId()))
                .toArray();
    }

    @Override
    public long comparisons() {
        return comparisons;
    }

    @Override
    public String kernel() {
        return "scalar (it has no other)";
    }
}
