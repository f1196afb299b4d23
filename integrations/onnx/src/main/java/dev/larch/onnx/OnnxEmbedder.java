package dev.larch.onnx;

import dev.larch.Embedder;
import dev.larch.onnx.Model.Prefixes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Embeds text in this process, with no network use. Larch finds it on the class path by itself, and {@link ModelHub}
 * makes one from a model's name.
 *
 * <p>The same text always gives the same vector, of unit length. A text longer than the model's window is read in
 * several windows, whose vectors are averaged. Safe from many threads.
 */
public final class OnnxEmbedder implements Embedder {
    /** Sentence models are trained on about 128 tokens, and a longer piece blurs the facts in it. */
    private static final int PIECE_TOKENS = 126;

    private static final int SPEAKER_TOKENS = 16;

    private final Model model;
    private final Runner runner;

    /** The bundled, quantized all-MiniLM-L6-v2, with 384 dimensions. It is loaded on first use. */
    public OnnxEmbedder() {
        this(Model.bundled());
    }

    OnnxEmbedder(Model model) {
        this.model = model;
        this.runner = new Runner("The embedder " + model.id(), model.tokenizer(), model.network());
    }

    /**
     * Another BERT-style model, in a folder laid out as sentence-transformers saves it: {@code config.json}, a
     * WordPiece or Unigram {@code tokenizer.json}, and {@code model.onnx}, {@code onnx/model.onnx} or {@code
     * model.safetensors}.
     *
     * @throws IllegalArgumentException if a file is missing or is not what it should be
     */
    public static OnnxEmbedder fromFolder(Path folder) {
        return fromFolder(folder, "", "");
    }

    /**
     * As {@link #fromFolder(Path)}, for a model that expects a prefix on its input and does not say so itself, such as
     * E5 with its {@code "query: "} and {@code "passage: "}.
     */
    public static OnnxEmbedder fromFolder(Path folder, String queryPrefix, String passagePrefix) {
        Prefixes prefixes = new Prefixes(queryPrefix, passagePrefix);
        return new OnnxEmbedder(new ModelReader(new ModelFolder(folder), prefixes).readAndCheck());
    }

    @Override
    public String id() {
        return model.id();
    }

    @Override
    public int dimensions() {
        return model.head().dimensions();
    }

    @Override
    public String origin() {
        return model.origin();
    }

    /** Loads the model from its folder or from the cache, and downloads nothing. */
    @Override
    public Optional<Embedder> standIn(String id, String origin) {
        Model found = origin.isEmpty() ? model : new ModelHub().recorded(Origin.parse(origin));
        if (found.id().equals(id)) {
            return Optional.of(new OnnxEmbedder(found));
        }
        Model misread = found.misread();
        if (misread == null || !misread.id().equals(id)) {
            return Optional.empty();
        }
        System.getLogger(OnnxEmbedder.class.getName())
                .log(
                        System.Logger.Level.WARNING,
                        "This store's vectors were made without the pooling, dense layers or prompts that its model"
                                + " asks for. It works as before, and recalls better after `larch reembed --model "
                                + Origin.parse(found.origin()).name() + "` or Larch.builder().reembed(...).");
        return Optional.of(new OnnxEmbedder(misread));
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return embedAll(model.prefixes().passage(), texts);
    }

    @Override
    public float[] embedQuery(String query) {
        return embedAll(model.prefixes().query(), List.of(query)).get(0);
    }

    /** Cuts at sentence ends into pieces of at most 126 tokens; a longer sentence is cut between words. */
    @Override
    public List<String> split(String text) {
        int room = room(lead(model.prefixes().passage())) - SPEAKER_TOKENS;
        return new Splitter(model.tokenizer().get(), Math.min(PIECE_TOKENS, room)).split(text);
    }

    /** Waits for running calls, then frees the model. */
    @Override
    public void close() {
        runner.close();
    }

    private List<float[]> embedAll(String prefix, List<String> texts) {
        return runner.each(
                texts,
                (network, text) -> embedWindows(
                        network, lead(prefix), model.tokenizer().get().encode(text)));
    }

    /** The space that ends a prefix is part of the text's first token. */
    private int[] lead(String prefix) {
        return model.tokenizer().get().encode(prefix.stripTrailing());
    }

    private float[] embedWindows(Network network, int[] lead, int[] tokens) {
        Frame frame = model.tokenizer().get().frame();
        int room = room(lead);
        float[] sum = new float[dimensions()];
        int from = 0;
        do {
            int to = Math.min(tokens.length, from + room);
            float[][] rows = network.run(frame.around(lead, Arrays.copyOfRange(tokens, from, to)));
            float[] window = model.head().apply(rows, lead.length);
            int weight = Math.max(1, to - from);
            for (int d = 0; d < sum.length; d++) {
                sum[d] += weight * window[d];
            }
            from = to;
        } while (from < tokens.length);
        return Head.toUnitLength(sum);
    }

    private int room(int[] lead) {
        int room = model.window() - Frame.TOKENS - lead.length;
        if (room < 2 * SPEAKER_TOKENS) {
            throw new IllegalArgumentException("The model reads " + model.window() + " tokens and the prefix takes "
                    + lead.length + " of them, which leaves too few for text. Use a shorter prefix.");
        }
        return room;
    }
}
