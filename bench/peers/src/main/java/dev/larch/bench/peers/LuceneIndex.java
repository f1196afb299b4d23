package dev.larch.bench.peers;

import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.Index;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene104.Lucene104HnswScalarQuantizedVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.VectorUtil;

/**
 * Lucene's HNSW at its best: one segment that is never merged, built on the heap, and searched straight through its
 * reader. Writing the segment, and so quantizing it, is not timed.
 */
public final class LuceneIndex implements Index {
    private static final String FIELD = "vector";

    private final String label;
    private final float[][] vectors;
    private final IndexWriter writer;
    private final Deque<Closeable> open = new ArrayDeque<>();
    private long comparisons;

    public LuceneIndex(Contender contender, float[][] vectors) throws IOException {
        this.vectors = vectors;
        label = contender.label();
        KnnVectorsFormat format = contender == Contender.LUCENE_QUANTIZED
                ? new Lucene104HnswScalarQuantizedVectorsFormat(contender.degree(), contender.beam())
                : new Lucene99HnswVectorsFormat(contender.degree(), contender.beam());
        IndexWriterConfig config = new IndexWriterConfig()
                .setRAMBufferSizeMB(2000)
                .setUseCompoundFile(false)
                .setCommitOnClose(false)
                .setCodec(new Lucene104Codec() {
                    @Override
                    public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                        return format;
                    }
                });
        writer = new IndexWriter(directory(), config);
        open.push(writer);
    }

    @Override
    public void add(int id) throws IOException {
        writer.addDocument(List.of(new KnnFloatVectorField(FIELD, vectors[id], VectorSimilarityFunction.DOT_PRODUCT)));
    }

    @Override
    public Map<String, Searcher> seal() throws IOException {
        DirectoryReader reader = DirectoryReader.open(writer);
        open.push(reader);
        if (reader.leaves().size() != 1) {
            throw new IllegalStateException("The vectors are too many for one Lucene segment; measure a smaller size");
        }
        LeafReader segment = reader.leaves().get(0).reader();
        return Map.of(label, (query, k, effort) -> search(segment, query, k, effort));
    }

    @Override
    public Optional<HybridSearcher> withTexts(List<String> texts) throws IOException {
        DirectoryReader reader = DirectoryReader.open(writer);
        open.push(reader);
        LuceneHybrid hybrid = new LuceneHybrid(reader.leaves().get(0).reader(), FIELD, texts, directory());
        open.push(hybrid);
        return Optional.of(hybrid);
    }

    private MMapDirectory directory() throws IOException {
        Path folder = Files.createTempDirectory("larch-lucene");
        open.push(() -> IOUtils.rm(folder));
        MMapDirectory directory = new MMapDirectory(folder);
        directory.setPreload(MMapDirectory.ALL_FILES);
        open.push(directory);
        return directory;
    }

    private int[] search(LeafReader segment, float[] query, int k, int effort) throws IOException {
        TopKnnCollector collector = new TopKnnCollector(Math.max(k, effort), Integer.MAX_VALUE);
        segment.searchNearestVectors(FIELD, query, collector, AcceptDocs.fromLiveDocs(null, segment.maxDoc()));
        comparisons += collector.visitedCount();
        ScoreDoc[] docs = collector.topDocs().scoreDocs;
        int[] ids = new int[Math.min(k, docs.length)];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = docs[i].doc;
        }
        return ids;
    }

    @Override
    public long comparisons() {
        return comparisons;
    }

    @Override
    public String kernel() {
        try {
            // Lucene only logs its choice, and has no public way to ask.
            Field field = VectorUtil.class.getDeclaredField("IMPL");
            field.setAccessible(true);
            String kernel = field.get(null).getClass().getSimpleName();
            if (!kernel.startsWith("Panama")) {
                throw new IllegalStateException("Lucene runs on " + kernel + " instead of its vectorized kernel");
            }
            return kernel;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot tell which kernel Lucene runs on", e);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(open);
    }
}
