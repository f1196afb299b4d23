package dev.larch.onnx;

import dev.larch.Reranker;
import java.util.Arrays;
import java.util.List;

/**
 * A cross-encoder that runs in this process, from {@link ModelHub#reranker}. It reads a query and a text together, and
 * gives the log-odds that the text answers it. Safe from many threads. Close it after the stores that use it.
 */
public final class OnnxReranker implements Reranker, AutoCloseable {
    /** The cost of a run grows with its length, and a recall hands over only the part of a memory that matched. */
    private static final int MOST_TOKENS = 256;

    private final Lazy<Tokenizer> tokenizer;
    private final int window;
    private final Runner runner;

    OnnxReranker(ModelFiles files) {
        Transformer transformer = new Transformer(files, true);
        if (!transformer.classifies()
                || transformer.config.section("id2label").values().size() > 2) {
            throw new IllegalArgumentException(files + " is no cross-encoder: its config.json should name a model for"
                    + " sequence classification, with one or two labels. Try cross-encoder/ms-marco-MiniLM-L6-v2.");
        }
        tokenizer = transformer.tokenizer;
        window = Math.min(MOST_TOKENS, transformer.window())
                - Frame.TOKENS
                - tokenizer.get().frame().between();
        runner = new Runner("The reranker " + files, tokenizer, transformer.network());
    }

    /** A pair is read up to 256 tokens, of which the query takes at most half if the text needs the rest. */
    @Override
    public List<Double> score(String query, List<String> texts) {
        Tokenizer words = tokenizer.get();
        int[] asked = words.encode(query);
        return runner.each(texts, (network, text) -> {
            int[] said = words.encode(text);
            int[] first = Arrays.copyOf(asked, Math.min(asked.length, Math.max(window / 2, window - said.length)));
            int[] second = Arrays.copyOf(said, Math.min(said.length, window - first.length));
            float[] logits = network.run(words.frame().pair(first, second))[0];
            return (double) (logits.length == 1 ? logits[0] : logits[1] - logits[0]);
        });
    }

    @Override
    public boolean givesLogOdds() {
        return true;
    }

    /** Waits for running calls, then frees the model. */
    @Override
    public void close() {
        runner.close();
    }
}
