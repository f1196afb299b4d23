package dev.larch.server.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.larch.importers.json.Json;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** A request's JSON as it arrives, over HTTP or on standard input. */
public final class JsonBytes {
    /** Enough for one memory with the largest payload. */
    public static final int MAX = 32 << 20;

    private JsonBytes() {}

    /** Returns a missing node for a blank text. */
    public static JsonNode parse(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.isBlank() ? MissingNode.getInstance() : Json.parse(text.replaceFirst("^\uFEFF", ""));
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("The request is not UTF-8. Send uncompressed JSON in UTF-8.", e);
        }
    }
}
