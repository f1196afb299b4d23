package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.util.Iterator;
import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingNestedCallback;

/**
 * Streams JSON Lines, and reads more only when the client has taken what it was sent. A failure halfway breaks the
 * connection, so that a part cannot pass for the whole.
 */
record JsonLinesReply(Iterator<? extends JsonNode> values, Executor reader) implements Reply {
    private static final int PART = 1 << 16;

    @Override
    public void send(Response response, Callback done) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/x-ndjson");
        new IteratingNestedCallback(done) {
            private boolean ended;

            @Override
            protected Action process() {
                if (ended) {
                    return Action.SUCCEEDED;
                }
                reader.execute(this::writePart);
                return Action.SCHEDULED;
            }

            private void writePart() {
                try {
                    ByteArrayOutputStream part = new ByteArrayOutputStream();
                    while (part.size() < PART && values.hasNext()) {
                        part.writeBytes(Reply.line(values.next()));
                    }
                    ended = !values.hasNext();
                    new SlicedWrite(response, part.toByteArray(), ended, this).iterate();
                } catch (RuntimeException | OutOfMemoryError e) {
                    failed(e);
                }
            }
        }.iterate();
    }
}
