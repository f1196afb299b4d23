package dev.larch.bench.peers;

import dev.larch.bench.speed.index.Index;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.ParallelLeafReader;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.QueryBuilder;

/**
 * Lucene's BM25 and HNSW in one query, with the hits' stored texts read. The texts are a segment of their own beside the
 * vectors', so that the graph's build is timed without them.
 */
final class LuceneHybrid implements Index.HybridSearcher, Closeable {
    private static final String TEXT = "text";

    private final Analyzer analyzer = new EnglishAnalyzer();
    private final String vectorField;
    private final DirectoryReader texts;
    private final LeafReader both;
    private final IndexSearcher searcher;

    LuceneHybrid(LeafReader vectors, String vectorField, List<String> lines, Directory directory) throws IOException {
        this.vectorField = vectorField;
        // This merge policy keeps the documents in their order.
        IndexWriterConfig config = new IndexWriterConfig(analyzer).setMergePolicy(new LogDocMergePolicy());
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            for (String line : lines) {
                writer.addDocument(List.of(new TextField(TEXT, line, Field.Store.YES)));
            }
            writer.forceMerge(1);
        }
        texts = DirectoryReader.open(directory);
        LeafReader segment = texts.leaves().get(0).reader();
        both = new ParallelLeafReader(false, new LeafReader[] {segment, vectors}, new LeafReader[] {segment});
        searcher = new IndexSearcher(both);
    }

    @Override
    public List<String> search(String text, float[] vector, int k, int effort) throws IOException {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        query.add(new KnnFloatVectorQuery(vectorField, vector, Math.max(k, effort)), Occur.SHOULD);
        Query terms = new QueryBuilder(analyzer).createBooleanQuery(TEXT, text);
        if (terms != null) {
            query.add(terms, Occur.SHOULD);
        }
        StoredFields stored = texts.storedFields();
        List<String> found = new ArrayList<>();
        for (ScoreDoc hit : searcher.search(query.build(), k).scoreDocs) {
            found.add(stored.document(hit.doc).get(TEXT));
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(both, texts, analyzer);
    }
}
