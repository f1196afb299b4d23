package dev.larch.adapters;

import dev.larch.Embedder;
import dev.larch.LarchException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An embedder over someone else's model: it sends bounded batches of bounded texts, and checks what comes back. A text
 * that is too long for the model, by estimate or by its refusal, gets the mean of its parts' vectors.
 */
public final class RemoteEmbedder implements Embedder {
    /** The smallest default limit among common servers, that of Text Embeddings Inference. */
    private static final int BATCH = 32;

    /** What llama.cpp takes by default. */
    private static final int TOKENS = 512;

    private static final int START_AND_END = 2;
    private static final int SPEAKER = 16;
    private static final int FEWEST_TOKENS = 8;
    private static final int DEEPEST_CAUSE = 8;

    /** There is no error code for it, so this goes by the words of OpenAI, llama.cpp, Ollama, vLLM and TEI. */
    private static final Pattern TOO_LONG = Pattern.compile(
            "(?i)too (large|long|big)|context[ _](length|size|window)|than \\d+ tokens|tokens per request|max(imum)? (input|sequence)");

    private final String id;
    private final EmbeddingOptions options;
    private final Function<List<String>, List<float[]>> model;

    /** The tokens that a text may have beside its prefix. */
    private final int room;

    /** Zero until the first reply. Threads that race to learn it learn the same. */
    private volatile int dimensions;

    public RemoteEmbedder(String name, EmbeddingOptions options, Function<List<String>, List<float[]>> model) {
        Arguments.name("embedding model's name", name);
        this.id = (options.queryPrefix + options.passagePrefix).isEmpty()
                ? name
                : name + " (query '" + options.queryPrefix + "', passage '" + options.passagePrefix + "')";
        this.options = options;
        this.dimensions = options.dimensions;
        this.model = model;
        int tokens = options.tokens == 0 ? TOKENS : options.tokens;
        int prefix = Math.max(TokenEstimate.of(options.queryPrefix), TokenEstimate.of(options.passagePrefix));
        this.room = tokens - START_AND_END - Arguments.range("prefix's number of tokens", prefix, 0, tokens / 2);
    }

    /** Whether an error's text says that the input was too long. */
    public static boolean saysTooLong(String error) {
        return TOO_LONG.matcher(error).find();
    }

    /** The dimensions that were asked for, or zero. */
    public static int dimensions(EmbeddingOptions options) {
        return options.dimensions;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public int dimensions() {
        return dimensions != 0 ? dimensions : embedQuery("dimensions").length;
    }

    /** Unless told otherwise it also keeps to the usual length, since some servers cut at 256 tokens and say nothing. */
    @Override
    public List<String> split(String text) {
        return (options.tokens == 0 ? Embedder.super.split(text) : List.of(text))
                .stream()
                        .flatMap(piece -> TokenEstimate.split(piece, room - SPEAKER).stream())
                        .toList();
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return embed(options.passagePrefix, texts, room);
    }

    @Override
    public float[] embedQuery(String query) {
        return embed(options.queryPrefix, List.of(query), room).get(0);
    }

    private List<float[]> embed(String prefix, List<String> texts, int tokens) {
        List<List<String>> parts =
                texts.stream().map(text -> parts(text, tokens)).toList();
        List<String> all = parts.stream().flatMap(List::stream).toList();
        List<float[]> vectors = new ArrayList<>(all.size());
        for (int start = 0; start < all.size(); start += BATCH) {
            vectors.addAll(send(prefix, all.subList(start, Math.min(all.size(), start + BATCH))));
        }
        Iterator<float[]> next = vectors.iterator();
        return parts.stream()
                .map(own -> own.size() == 1 ? next.next() : mean(own, next))
                .toList();
    }

    /** Some servers refuse blank input. */
    private static List<String> parts(String text, int tokens) {
        List<String> parts = TokenEstimate.split(text, tokens).stream()
                .filter(part -> !Arguments.isBlank(part))
                .toList();
        return parts.isEmpty() ? List.of("-") : parts;
    }

    private List<float[]> send(String prefix, List<String> batch) {
        List<float[]> reply;
        try {
            reply = model.apply(batch.stream().map(text -> prefix + text).toList());
        } catch (RuntimeException refusal) {
            int tokens = TokenEstimate.of(batch.get(0));
            if (!saysTooLong(refusal) || (batch.size() == 1 && tokens <= FEWEST_TOKENS)) {
                throw refusal;
            }
            if (batch.size() == 1) {
                return embed(prefix, batch, tokens * 2 / 3);
            }
            // A server does not say which text it means.
            List<float[]> halves = new ArrayList<>(send(prefix, batch.subList(0, batch.size() / 2)));
            halves.addAll(send(prefix, batch.subList(batch.size() / 2, batch.size())));
            return halves;
        }
        if (reply.size() != batch.size()) {
            throw unusable(reply.size() + " vectors for " + batch.size() + " texts");
        }
        return reply.stream().map(this::checked).toList();
    }

    private static boolean saysTooLong(Throwable refusal) {
        return Stream.iterate(refusal, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .anyMatch(cause -> saysTooLong(String.valueOf(cause.getMessage())));
    }

    private float[] mean(List<String> parts, Iterator<float[]> vectors) {
        float[] mean = new float[dimensions];
        double length = parts.stream().mapToInt(String::length).sum();
        for (String part : parts) {
            float[] vector = vectors.next();
            double squares = 0;
            for (float value : vector) {
                squares += value * value;
            }
            float weight = (float) (part.length() / length / Math.sqrt(squares));
            for (int i = 0; i < mean.length; i++) {
                mean[i] += weight * vector[i];
            }
        }
        return mean;
    }

    private float[] checked(float[] vector) {
        if (vector.length == 0) {
            throw unusable("an empty vector");
        }
        if (dimensions == 0) {
            dimensions = vector.length;
        }
        if (vector.length != dimensions) {
            throw unusable("a vector of " + vector.length + " dimensions; expected " + dimensions);
        }
        return vector;
    }

    private LarchException unusable(String what) {
        return new LarchException(
                LarchException.Reason.MODEL, "The embedding model " + id + " returned " + what + ".", null);
    }
}
