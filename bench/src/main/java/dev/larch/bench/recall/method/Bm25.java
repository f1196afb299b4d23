package dev.larch.bench.recall.method;

import dev.larch.bench.data.Item;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.jspecify.annotations.Nullable;

/** Lucene's BM25 over "speaker: text". It shares no code with Larch's term index, and so checks it too. */
final class Bm25 implements Retriever {
    private static final String FIELD = "text";

    /** Anserini's constants, which suit short passages better than Lucene's own. */
    private static final BM25Similarity SIMILARITY = new BM25Similarity(0.9f, 0.4f);

    /** On Java 17, Lucene warns that its own vector search will be slow, which is beside the point here. */
    private static final Logger VECTOR_NOTICES = Logger.getLogger("org.apache.lucene.internal.vectorization");

    static {
        VECTOR_NOTICES.setLevel(Level.OFF);
    }

    private final List<Item> items;
    private final IndexSearcher searcher;

    Bm25(List<Item> items) {
        this.items = items;
        // Without merges, a document's number is its place in the list.
        IndexWriterConfig config = new IndexWriterConfig(Stems.ANALYZER).setMergePolicy(NoMergePolicy.INSTANCE);
        Directory onHeap = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(onHeap, config)) {
            for (Item item : items) {
                writer.addDocument(List.of(new TextField(FIELD, item.attribute(item.text()), Field.Store.NO)));
            }
            writer.commit();
            searcher = new IndexSearcher(DirectoryReader.open(onHeap));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        searcher.setSimilarity(SIMILARITY);
    }

    @Override
    public Retrieved retrieve(String query, @Nullable Instant asked, int k) {
        List<Term> terms = Stems.of(query).stream()
                .distinct()
                .limit(IndexSearcher.getMaxClauseCount())
                .map(stem -> new Term(FIELD, stem))
                .toList();
        try {
            BooleanQuery.Builder any = new BooleanQuery.Builder();
            long postings = 0;
            for (Term term : terms) {
                any.add(new TermQuery(term), BooleanClause.Occur.SHOULD);
                postings += searcher.getIndexReader().docFreq(term);
            }
            List<Found> hits = Arrays.stream(searcher.search(any.build(), k).scoreDocs)
                    .map(hit -> Found.of(items.get(hit.doc)))
                    .toList();
            return new Retrieved(hits, 0, postings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
