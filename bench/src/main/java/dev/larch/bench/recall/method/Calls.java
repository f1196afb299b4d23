package dev.larch.bench.recall.method;

import dev.larch.Embedder;
import dev.larch.Summarizer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what one index asks of the models, whether or not the cache answers. Queries are not counted. */
final class Calls implements Embedder {
    private final Embedder model;
    private final AtomicLong embedded = new AtomicLong();
    private final AtomicLong summarized = new AtomicLong();

    Calls(Embedder model) {
        this.model = model;
    }

    Summarizer counting(Summarizer summarizer) {
        return request -> {
            summarized.incrementAndGet();
            return summarizer.summarize(request);
        };
    }

    long embedded() {
        return embedded.get();
    }

    long summarized() {
        return summarized.get();
    }

    @Override
    public String id() {
        return model.id();
    }

    @Override
    public int dimensions() {
        return model.dimensions();
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        embedded.addAndGet(texts.size());
        return model.embed(texts);
    }

    @Override
    public float[] embedQuery(String query) {
        return model.embedQuery(query);
    }

    @Override
    public List<String> split(String text) {
        return model.split(text);
    }
}
