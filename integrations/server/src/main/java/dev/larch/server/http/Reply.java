package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** An answer that is ready to be sent. */
@FunctionalInterface
interface Reply {
    Reply NO_CONTENT = (response, done) -> {
        response.setStatus(204);
        done.succeeded();
    };

    void send(Response response, Callback done);

    static Reply bytes(int status, String mediaType, byte[] body) {
        return (response, done) -> {
            response.setStatus(status);
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, mediaType);
            response.write(true, ByteBuffer.wrap(body), done);
        };
    }

    static Reply json(JsonNode body) {
        return json(200, "application/json", body);
    }

    static Reply json(int status, String mediaType, JsonNode body) {
        return bytes(status, mediaType, line(body));
    }

    /** Streams JSON Lines. A failure halfway breaks the connection, so that a part cannot pass for the whole. */
    static Reply lines(Stream<? extends JsonNode> values) {
        return (response, done) -> {
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/x-ndjson");
            try (values) {
                OutputStream out = new BufferedOutputStream(Content.Sink.asOutputStream(response), 1 << 16);
                for (Iterator<? extends JsonNode> each = values.iterator(); each.hasNext(); ) {
                    out.write(line(each.next()));
                }
                out.close();
                done.succeeded();
            } catch (IOException | RuntimeException e) {
                done.failed(e);
            }
        };
    }

    private static byte[] line(JsonNode value) {
        return (Json.write(value) + "\n").getBytes(UTF_8);
    }
}
