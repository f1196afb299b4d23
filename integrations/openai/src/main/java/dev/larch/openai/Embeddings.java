package dev.larch.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.LarchException;
import java.util.List;
import java.util.function.Function;

/** {@code POST /embeddings} for one batch of texts. */
final class Embeddings implements Function<List<String>, List<float[]>> {
    private static final String PATH = "embeddings";

    private final Transport transport;
    private final String model;

    /** The length to ask for; zero if none was given, or the server has turned out to refuse the field. */
    private volatile int dimensions;

    Embeddings(Transport transport, String model, int dimensions) {
        this.transport = transport;
        this.model = model;
        this.dimensions = dimensions;
    }

    /** A model that cannot shorten its vectors refuses {@code dimensions} even if it names their own length. */
    @Override
    public List<float[]> apply(List<String> texts) {
        ObjectNode request =
                JsonNodeFactory.instance.objectNode().put("model", model).put("encoding_format", "float");
        texts.forEach(request.putArray("input")::add);
        int wanted = dimensions;
        if (wanted != 0) {
            try {
                return vectors(transport.post(PATH, request.deepCopy().put("dimensions", wanted)));
            } catch (LarchException failure) {
                if (!(failure.getCause() instanceof Transport.BadRequest)) {
                    throw failure;
                }
            }
        }
        List<float[]> vectors = vectors(transport.post(PATH, request));
        dimensions = 0;
        return vectors;
    }

    private List<float[]> vectors(JsonNode reply) {
        JsonNode data = reply.path("data");
        float[][] vectors = new float[data.size()][];
        for (int i = 0; i < vectors.length; i++) {
            // The protocol orders vectors by their index, not by their place in the list.
            int index = data.path(i).path("index").asInt(i);
            if (index < 0 || index >= vectors.length || vectors[index] != null) {
                throw transport.failure(PATH, "sent a vector with the index " + index + ", out of range or repeated");
            }
            vectors[index] = vector(data.path(i).path("embedding"));
        }
        return List.of(vectors);
    }

    private float[] vector(JsonNode numbers) {
        float[] vector = new float[numbers.size()];
        for (int i = 0; i < vector.length; i++) {
            if (!numbers.path(i).isNumber()) {
                throw transport.failure(PATH, "sent an embedding that is not a list of numbers");
            }
            vector[i] = numbers.path(i).floatValue();
        }
        return vector;
    }
}
