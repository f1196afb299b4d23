package dev.larch.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.Embedder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** Keeps another embedder's vectors on disk, by its id and the text. Several processes can share one folder. */
public final class CachedEmbedder implements Embedder {
    /** So that an interrupted run keeps nearly all of its work. */
    private static final int BATCH = 256;

    private final Embedder model;
    private final VectorFile file;
    private final String queryRole;

    public CachedEmbedder(Embedder model, Path folder) {
        this(model, folder, "");
    }

    /** For a model that puts a prefix before queries. Its id leaves that out, since no stored vector depends on it. */
    public CachedEmbedder(Embedder model, Path folder, String queryPrefix) {
        this.queryRole = "query " + queryPrefix;
        this.model = model;
        String readable = model.id().replaceAll("[^A-Za-z0-9-]", "_");
        String name = "%.60s-%s.vectors".formatted(readable, key(model.dimensions() + " " + model.id()));
        this.file = new VectorFile(folder.resolve(name), model.dimensions());
    }

    /** {@code ~/.cache/larch}, or {@code larch} under {@code XDG_CACHE_HOME}. */
    public static Path defaultFolder() {
        String base = System.getenv("XDG_CACHE_HOME");
        return base == null || base.isBlank()
                ? Path.of(System.getProperty("user.home"), ".cache", "larch")
                : Path.of(base, "larch");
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
        List<float[]> vectors = new ArrayList<>(texts.size());
        for (int from = 0; from < texts.size(); from += BATCH) {
            vectors.addAll(cached("passage ", texts.subList(from, Math.min(texts.size(), from + BATCH)), model::embed));
        }
        return vectors;
    }

    @Override
    public float[] embedQuery(String query) {
        return cached(queryRole, List.of(query), one -> List.of(model.embedQuery(query)))
                .get(0);
    }

    @Override
    public List<String> split(String text) {
        return model.split(text);
    }

    /** Closes the wrapped embedder too. */
    @Override
    public void close() {
        file.close();
        model.close();
    }

    private List<float[]> cached(String role, List<String> texts, Function<List<String>, List<float[]>> compute) {
        Map<String, float[]> vectors = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (String text : new LinkedHashSet<>(texts)) {
            file.get(key(role + text)).ifPresentOrElse(vector -> vectors.put(text, vector), () -> missing.add(text));
        }
        if (!missing.isEmpty()) {
            List<float[]> fresh = compute.apply(missing);
            if (fresh.size() != missing.size()) {
                throw new IllegalArgumentException(
                        "The embedder returned " + fresh.size() + " vectors for " + missing.size() + " texts.");
            }
            file.append(missing.stream().map(text -> key(role + text)).toList(), fresh);
            for (int i = 0; i < missing.size(); i++) {
                vectors.put(missing.get(i), fresh.get(i));
            }
        }
        return texts.stream().map(vectors::get).map(float[]::clone).toList();
    }

    private static UUID key(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }
}
