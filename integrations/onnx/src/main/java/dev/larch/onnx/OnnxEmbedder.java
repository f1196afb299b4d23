package dev.larch.onnx;

import dev.larch.Embedder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Embeds text in this process, with no network use. Larch finds it on the class path by itself.
 *
 * <p>The same text always gives the same vector, of unit length. A text longer than the model's window is read in
 * several windows, whose vectors are averaged. Safe from many threads.
 */
public final class OnnxEmbedder implements Embedder {
    /** Sentence models are trained on about 128 tokens, and a longer piece blurs the facts in it. */
    private static final int PIECE_TOKENS = 126;

    private static final int SPEAKER_TOKENS = 16;

    private final Model model;
    private final Lazy<WordPiece> tokenizer;
    private final Lazy<Encoder> encoder;

    /** Runs share it and {@link #close} takes it alone: freeing a session under a run would crash the JVM. */
    private final ReadWriteLock use = new ReentrantReadWriteLock();

    private boolean closed;

    /** The bundled, quantized all-MiniLM-L6-v2, with 384 dimensions. It is loaded on first use. */
    public OnnxEmbedder() {
        this(Model.bundled());
    }

    private OnnxEmbedder(Model model) {
        this.model = model;
        this.tokenizer = new Lazy<>(model.tokenizer());
        this.encoder = new Lazy<>(() -> new Encoder(model));
    }

    /**
     * Another BERT-style model, in a folder laid out as sentence-transformers exports it: {@code model.onnx} (or
     * {@code onnx/model.onnx}), a WordPiece {@code tokenizer.json} and {@code config.json}.
     *
     * @throws IllegalArgumentException if a file is missing or is not what it should be
     */
    public static OnnxEmbedder fromFolder(Path folder) {
        return fromFolder(folder, "", "");
    }

    /**
     * As {@link #fromFolder(Path)}, for a model that expects a prefix on its input, such as E5's {@code "query: "} and
     * {@code "passage: "}.
     */
    public static OnnxEmbedder fromFolder(Path folder, String queryPrefix, String passagePrefix) {
        return new OnnxEmbedder(new ModelFolder(folder).read(queryPrefix, passagePrefix));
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
        return embedAll(model.passagePrefix(), List.copyOf(texts));
    }

    @Override
    public float[] embedQuery(String query) {
        return embedAll(model.queryPrefix(), List.of(query)).get(0);
    }

    /** Cuts at sentence ends into pieces of at most 126 tokens; a longer sentence is cut between words. */
    @Override
    public List<String> split(String text) {
        WordPiece words = tokenizer.get();
        int room = room(words.encode(model.passagePrefix())) - SPEAKER_TOKENS;
        return new Splitter(words, Math.min(PIECE_TOKENS, room)).split(text);
    }

    /** Waits for running calls, then frees the model. */
    @Override
    public void close() {
        use.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                encoder.ifLoaded(Encoder::close);
            }
        } finally {
            use.writeLock().unlock();
        }
    }

    private List<float[]> embedAll(String prefix, List<String> texts) {
        use.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException("The embedder " + id() + " is closed; create a new one.");
            }
            return texts.isEmpty() ? List.of() : runSideBySide(prefix, texts);
        } finally {
            use.readLock().unlock();
        }
    }

    private List<float[]> runSideBySide(String prefix, List<String> texts) {
        if (!tokenizer.isLoaded()) {
            // A head start only: if it fails, the call below fails too and reports why.
            var unused = CompletableFuture.runAsync(tokenizer::get);
        }
        Encoder session = encoder.get();
        WordPiece words = tokenizer.get();
        int[] lead = words.encode(prefix);
        float[][] vectors = new float[texts.size()][];
        // Texts differ a hundredfold in cost, so workers take them one by one and not in fixed shares.
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        int workers = Math.min(texts.size(), Runtime.getRuntime().availableProcessors());
        IntStream.range(0, workers).parallel().forEach(worker -> {
            try {
                for (int i = next.getAndIncrement(); i < vectors.length; i = next.getAndIncrement()) {
                    vectors[i] = embedWindows(session, words, lead, words.encode(texts.get(i)));
                }
            } catch (RuntimeException e) {
                // Thrown from here, it would end the call, and let close free the session, while others still run.
                failure.set(e);
                next.set(vectors.length);
            }
        });
        RuntimeException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
        return List.of(vectors);
    }

    private float[] embedWindows(Encoder session, WordPiece words, int[] lead, int[] tokens) {
        int room = room(lead);
        float[] sum = new float[model.dimensions()];
        int from = 0;
        do {
            int to = Math.min(tokens.length, from + room);
            float[] window = session.run(words.frame(lead, Arrays.copyOfRange(tokens, from, to)));
            int weight = Math.max(1, to - from);
            for (int d = 0; d < sum.length; d++) {
                sum[d] += weight * window[d];
            }
            from = to;
        } while (from < tokens.length);
        return toUnitLength(sum);
    }

    private int room(int[] lead) {
        int room = model.window() - WordPiece.FRAME_TOKENS - lead.length;
        if (room < 2 * SPEAKER_TOKENS) {
            throw new IllegalArgumentException("The model reads " + model.window() + " tokens and the prefix takes "
                    + lead.length + " of them, which leaves too few for text. Use a shorter prefix.");
        }
        return room;
    }

    private static float[] toUnitLength(float[] vector) {
        double squares = 0;
        for (float value : vector) {
            squares += value * value;
        }
        float scale = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
        for (int d = 0; d < vector.length; d++) {
            vector[d] *= scale;
        }
        return vector;
    }
}
