package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.Json;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** An answer that is ready to be sent. Sending it holds no thread, however slowly the client reads. */
@FunctionalInterface
interface Reply {
    void send(Response response, Callback done);

    /** The bytes that it holds until it is sent. */
    default long size() {
        return 0;
    }

    static Reply empty(int status) {
        return (response, done) -> {
            response.setStatus(status);
            done.succeeded();
        };
    }

    static Reply bytes(int status, String mediaType, byte[] body) {
        return new Reply() {
            @Override
            public void send(Response response, Callback done) {
                response.setStatus(status);
                response.getHeaders().put(HttpHeader.CONTENT_TYPE, mediaType);
                if (status == 503) {
                    response.getHeaders().put(HttpHeader.RETRY_AFTER, 1);
                }
                response.getHeaders().put(HttpHeader.CONTENT_LENGTH, body.length);
                new SlicedWrite(response, body, true, done).iterate();
            }

            @Override
            public long size() {
                return body.length;
            }
        };
    }

    static Reply json(JsonNode body) {
        return json(200, "application/json", body);
    }

    static Reply json(int status, String mediaType, JsonNode body) {
        return bytes(status, mediaType, line(body));
    }

    static byte[] line(JsonNode value) {
        return (Json.write(value) + "\n").getBytes(UTF_8);
    }
}
