package dev.larch.adapters;

import dev.larch.Embedder;
import dev.larch.LarchException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** An embedder over someone else's model: it sends bounded batches, and checks what comes back. */
public final class RemoteEmbedder implements Embedder {
    /** The smallest default limit among common servers, that of Text Embeddings Inference. */
    private static final int BATCH = 32;

    private final String id;
    private final Function<List<String>, List<float[]>> model;

    /** Zero until the first reply. Threads that race to learn it learn the same. */
    private volatile int dimensions;

    private RemoteEmbedder(String id, int dimensions, Function<List<String>, List<float[]>> model) {
        this.id = Arguments.name("embedding model's name", id);
        this.dimensions = dimensions;
        this.model = model;
    }

    public static Embedder of(String id, Function<List<String>, List<float[]>> model) {
        return new RemoteEmbedder(id, 0, model);
    }

    public static Embedder of(String id, int dimensions, Function<List<String>, List<float[]>> model) {
        return new RemoteEmbedder(id, Arguments.range("number of dimensions", dimensions, 1, 8_192), model);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public int dimensions() {
        return dimensions != 0 ? dimensions : embedQuery("dimensions").length;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        List<float[]> vectors = new ArrayList<>(texts.size());
        for (int start = 0; start < texts.size(); start += BATCH) {
            List<String> batch = texts.subList(start, Math.min(texts.size(), start + BATCH));
            List<float[]> reply = model.apply(batch);
            if (reply.size() != batch.size()) {
                throw unusable(reply.size() + " vectors for " + batch.size() + " texts");
            }
            reply.forEach(vector -> vectors.add(checked(vector)));
        }
        return vectors;
    }

    private float[] checked(float[] vector) {
        if (vector.length == 0) {
            throw unusable("an empty vector");
        }
        if (dimensions == 0) {
            dimensions = vector.length;
        }
        if (vector.length != dimensions) {
            throw unusable("a vector of " + vector.length + " dimensions; expected " + dimensions);
        }
        return vector;
    }

    private LarchException unusable(String what) {
        return new LarchException(
                LarchException.Reason.MODEL, "The embedding model " + id + " returned " + what + ".", null);
    }
}
