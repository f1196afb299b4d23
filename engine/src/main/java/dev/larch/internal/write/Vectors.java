package dev.larch.internal.write;

import dev.larch.Memory;
import dev.larch.internal.entry.Leaf;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Embedding;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The vectors that one write needs. A draft runs under the space's lock, where no model may be called, so it only
 * notes what is missing; that is embedded outside the lock, and the draft is made again.
 */
public final class Vectors {
    private final Embedding embedding;
    private final Map<Embedding.Passage, List<Leaf>> passages = new HashMap<>();
    private final Map<String, float[]> queries = new HashMap<>();
    private final Set<Embedding.Passage> missingPassages = new LinkedHashSet<>();
    private final Set<String> missingQueries = new LinkedHashSet<>();

    public Vectors(Embedding embedding) {
        this.embedding = embedding;
    }

    /** A memory's leaves; none as yet if they are missing. */
    public List<Leaf> leaves(Memory memory) {
        Optional<float[]> own = memory.vector().map(embedding::given);
        if (!memory.searchable() || (own.isEmpty() && Limits.isBlank(memory.text()))) {
            return List.of();
        }
        if (own.isPresent()) {
            return List.of(new Leaf(memory.text().length(), own.get()));
        }
        Embedding.Passage passage = new Embedding.Passage(memory.speaker(), memory.text());
        if (!passages.containsKey(passage)) {
            missingPassages.add(passage);
        }
        return passages.getOrDefault(passage, List.of());
    }

    /** A query's vector; empty as yet if it is missing. */
    public float[] query(String text) {
        if (!queries.containsKey(text)) {
            missingQueries.add(text);
        }
        return queries.getOrDefault(text, new float[0]);
    }

    public boolean complete() {
        return missingPassages.isEmpty() && missingQueries.isEmpty();
    }

    public void embedMissing() {
        List<Embedding.Passage> wanted = List.copyOf(missingPassages);
        List<List<Leaf>> leaves = embedding.leaves(wanted);
        for (int i = 0; i < wanted.size(); i++) {
            passages.put(wanted.get(i), leaves.get(i));
        }
        missingQueries.forEach(text -> queries.put(text, embedding.query(text)));
        missingPassages.clear();
        missingQueries.clear();
    }
}
