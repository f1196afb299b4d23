package dev.larch.bench.speed.index;

import dev.larch.Embedder;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Question;
import dev.larch.bench.speed.sample.Split;
import java.util.List;

/**
 * The index at its default effort, on questions that people ask of conversations. A question is much farther from its
 * answer than a held-out line is from its like. The conversations' turns take the place of as many lines, a session's
 * worth at a time, at even steps.
 */
public record Questions(int size, int questions, double recall, double comparisons) {
    public static Questions measure(Workload lines, List<Corpus> conversations, Embedder embedder) {
        List<float[]> turns = embedder.embed(conversations.stream()
                .flatMap(corpus -> corpus.items().stream())
                .map(item -> item.attribute(item.text()))
                .toList());
        float[][] queries = embedder.embed(conversations.stream()
                        .flatMap(corpus -> corpus.questions().stream())
                        .map(Question::query)
                        .distinct()
                        .toList())
                .toArray(float[][]::new);
        float[][] vectors = lines.vectors().clone();
        int step = vectors.length / (turns.size() / Split.SESSION + 1);
        if (step < Split.SESSION) {
            throw new DataException("--questions has " + turns.size() + " turns, too many to put among "
                    + vectors.length + " lines. Give a larger size.");
        }
        for (int i = 0; i < turns.size(); i++) {
            vectors[i / Split.SESSION * step + i % Split.SESSION] = turns.get(i);
        }
        Workload workload =
                new Workload(vectors, queries, Workloads.kthCosines(queries, vectors.length, id -> vectors[id]));
        Searches searches = Searches.of(Searches.plant(vectors), workload);
        return new Questions(vectors.length, queries.length, searches.recall(), searches.comparisons());
    }
}
