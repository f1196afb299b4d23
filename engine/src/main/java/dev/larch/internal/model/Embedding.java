package dev.larch.internal.model;

import dev.larch.Embedder;
import dev.larch.LarchException;
import dev.larch.internal.entry.Leaf;
import dev.larch.internal.entry.Units;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.text.Sentences;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A store's embedder, behind time-outs and checks. Every vector that comes out has unit length. */
public final class Embedding implements AutoCloseable {
    private static final String PART = "embedder";
    private static final int BATCH = 256;
    private static final int LONGEST_SPEAKER = 64;

    /** What a memory's vectors depend on. */
    public record Passage(String speaker, String text) {}

    private final Embedder embedder;
    private final boolean owned;
    private final Caller caller;
    private final Metrics metrics;
    private final String id;
    private final int dimensions;

    /** Uses the embedder that is on the class path if none is given. One that is owned is closed with this. */
    public Embedding(@Nullable Embedder given, boolean owned, Caller caller, Metrics metrics) {
        this.embedder = given != null ? given : findDefault();
        this.owned = owned || given == null;
        this.caller = caller;
        this.metrics = metrics;
        id = Limits.requiredName("embedder's id", embedder.id());
        dimensions = Limits.range(
                "embedder's number of dimensions", caller.call(PART, embedder::dimensions), 1, Limits.DIMENSIONS);
    }

    private static Embedder findDefault() {
        return ServiceLoader.load(Embedder.class)
                .findFirst()
                .or(() -> ServiceLoader.load(Embedder.class, Embedder.class.getClassLoader())
                        .findFirst())
                .orElseThrow(() -> new LarchException(
                        LarchException.Reason.MODEL,
                        "There is no embedder. Add the dependency dev.larch:larch-onnx, or give one to Larch.builder().embedder(...).",
                        null));
    }

    public Embedder embedder() {
        return embedder;
    }

    public String id() {
        return id;
    }

    public int dimensions() {
        return dimensions;
    }

    /** A caller's own vector. */
    public float[] given(float[] vector) {
        if (vector.length != dimensions) {
            throw new IllegalArgumentException("The vector has " + vector.length + " dimensions, but the embedder " + id
                    + " has " + dimensions + ".");
        }
        return Units.of(vector);
    }

    public float[] query(String text) {
        return metrics.measure(
                Metrics.Operation.EMBED, () -> checked(caller.call(PART, () -> embedder.embedQuery(text))));
    }

    /** One vector for each text, which the embedder is trusted to read whole. */
    public List<float[]> texts(List<String> texts) {
        List<float[]> vectors = new ArrayList<>(texts.size());
        for (int from = 0; from < texts.size(); from += BATCH) {
            List<String> batch = List.copyOf(texts.subList(from, Math.min(texts.size(), from + BATCH)));
            vectors.addAll(metrics.measure(Metrics.Operation.EMBED, () -> embed(batch)));
        }
        return vectors;
    }

    private List<float[]> embed(List<String> batch) {
        List<float[]> reply = caller.call(PART, () -> embedder.embed(batch));
        if (reply.size() != batch.size()) {
            throw Caller.unusable(PART, reply.size() + " vectors for " + batch.size() + " texts");
        }
        return reply.stream().map(this::checked).toList();
    }

    /** Each passage's leaves. A piece is embedded with its speaker, since questions name people and turns do not. */
    public List<List<Leaf>> leaves(List<Passage> passages) {
        if (passages.isEmpty()) {
            return List.of();
        }
        List<List<String>> split = caller.call(
                PART,
                () -> passages.stream().map(passage -> pieces(passage.text())).toList());
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < passages.size(); i++) {
            String speaker = passages.get(i).speaker();
            String prefix = speaker.isEmpty()
                    ? ""
                    : Sentences.pieces(speaker, LONGEST_SPEAKER).get(0) + ": ";
            split.get(i).forEach(piece -> texts.add(prefix + piece));
        }
        Iterator<float[]> vectors = texts(texts).iterator();
        return split.stream()
                .map(pieces -> pieces.stream()
                        .map(piece -> new Leaf(piece.length(), vectors.next()))
                        .toList())
                .toList();
    }

    /** A piece of nothing but white space joins its neighbour, since some models refuse it. */
    private List<String> pieces(String text) {
        List<String> split = embedder.split(text);
        if (!String.join("", split).equals(text)) {
            throw Caller.unusable(PART, "pieces that do not join to the text");
        }
        List<String> pieces = new ArrayList<>();
        int start = 0;
        int end = 0;
        boolean hasContent = false;
        for (String piece : split) {
            if (!Limits.isBlank(piece)) {
                if (hasContent) {
                    pieces.add(text.substring(start, end));
                    start = end;
                }
                hasContent = true;
            }
            end += piece.length();
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    private float[] checked(float @Nullable [] vector) {
        if (vector == null || vector.length != dimensions) {
            throw Caller.unusable(
                    PART,
                    "a vector of " + (vector == null ? 0 : vector.length) + " dimensions; expected " + dimensions);
        }
        float[] unit = Units.of(vector);
        for (float value : unit) {
            if (Float.isNaN(value)) {
                throw Caller.unusable(PART, "a vector that is all zeros or has a value that is not finite");
            }
        }
        return unit;
    }

    @Override
    public void close() {
        if (owned) {
            embedder.close();
        }
    }
}
