package dev.larch.bench.peers;

import static io.github.jbellis.jvector.vector.VectorSimilarityFunction.DOT_PRODUCT;

import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.Index;
import io.github.jbellis.jvector.graph.GraphIndexBuilder;
import io.github.jbellis.jvector.graph.GraphSearcher;
import io.github.jbellis.jvector.graph.ListRandomAccessVectorValues;
import io.github.jbellis.jvector.graph.RandomAccessVectorValues;
import io.github.jbellis.jvector.graph.SearchResult;
import io.github.jbellis.jvector.graph.similarity.DefaultSearchScoreProvider;
import io.github.jbellis.jvector.util.Bits;
import io.github.jbellis.jvector.vector.VectorizationProvider;
import io.github.jbellis.jvector.vector.types.VectorFloat;
import io.github.jbellis.jvector.vector.types.VectorTypeSupport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** JVector's hierarchical graph on the heap. Its final clean-up, which uses every core, is not timed. */
public final class JVectorIndex implements Index {
    private static final float OVERFLOW = 1.2f;
    private static final float ALPHA = 1.2f;

    private final VectorTypeSupport types = VectorizationProvider.getInstance().getVectorTypeSupport();
    private final Contender contender;
    private final RandomAccessVectorValues values;
    private final GraphIndexBuilder builder;
    private long comparisons;

    @SuppressWarnings("deprecation") // The builder that replaces this constructor has no option for the hierarchy.
    public JVectorIndex(Contender contender, float[][] vectors) {
        this.contender = contender;
        List<VectorFloat<?>> wrapped = new ArrayList<>();
        for (float[] vector : vectors) {
            wrapped.add(types.createFloatVector(vector));
        }
        values = new ListRandomAccessVectorValues(wrapped, vectors[0].length);
        builder =
                new GraphIndexBuilder(values, DOT_PRODUCT, contender.degree(), contender.beam(), OVERFLOW, ALPHA, true);
    }

    @Override
    public void add(int id) {
        builder.addGraphNode(id, values.getVector(id));
    }

    @Override
    public Map<String, Searcher> seal() {
        builder.cleanup();
        GraphSearcher searcher = new GraphSearcher(builder.getGraph());
        return Map.of(contender.label(), (query, k, effort) -> search(searcher, query, k, effort));
    }

    private int[] search(GraphSearcher searcher, float[] query, int k, int effort) {
        var scores = DefaultSearchScoreProvider.exact(types.createFloatVector(query), DOT_PRODUCT, values);
        SearchResult result = searcher.search(scores, k, Math.max(k, effort), 0, 0, Bits.ALL);
        comparisons += result.getVisitedCount();
        int[] ids = new int[result.getNodes().length];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = result.getNodes()[i].node;
        }
        return ids;
    }

    @Override
    public long comparisons() {
        return comparisons;
    }

    @Override
    public String kernel() {
        String kernel = VectorizationProvider.getInstance().getClass().getSimpleName();
        String expected = contender == Contender.JVECTOR_NATIVE ? "Native" : "Panama";
        if (!kernel.startsWith(expected)) {
            throw new IllegalStateException("JVector runs on " + kernel + " instead of its " + expected + " kernel");
        }
        return kernel;
    }

    @Override
    public void close() throws IOException {
        builder.close();
    }
}
