package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.server.remote.JsonBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;

/** A body, read as its bytes arrive and with no thread waiting for them. Jetty's own readers know of no budget. */
final class RequestBody {
    /** A body becomes a text, a tree, a memory, a journal entry and an answer, and several of them live at once. */
    private static final int COPIES = 7;

    private static final int BYTES_OF_A_NODE = 48;
    private static final int BYTES_BESIDE_A_PART = 32;

    private final Request request;
    private final ByteBudget.Share share;
    private final List<byte[]> parts = new ArrayList<>();
    private final CompletableFuture<RequestBody> whole = new CompletableFuture<>();
    private int length;
    private long nodes;
    private boolean refused;

    private RequestBody(Request request, ByteBudget.Share share) {
        this.request = request;
        this.share = share;
    }

    static CompletableFuture<RequestBody> read(Request request, ByteBudget.Share share) {
        if (request.getLength() > JsonBytes.MAX) {
            throw tooLarge();
        }
        RequestBody body = new RequestBody(request, share);
        body.readWhatHasArrived();
        return body.whole;
    }

    private void readWhatHasArrived() {
        try {
            while (!whole.isDone()) {
                Content.Chunk chunk = request.read();
                if (chunk == null) {
                    request.demand(this::readWhatHasArrived);
                    return;
                }
                try {
                    take(chunk);
                } finally {
                    chunk.release();
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            whole.completeExceptionally(e);
        }
    }

    /** A body without room is still read to its end, or its sender would get a broken connection and not the reason. */
    private void take(Content.Chunk chunk) {
        if (Content.Chunk.isFailure(chunk)) {
            throw new Problem(400, "The body ended or stalled before it was complete.");
        }
        length += chunk.remaining();
        if (length > JsonBytes.MAX) {
            throw tooLarge();
        }
        refused = refused || !share.tryResize(length + (long) parts.size() * BYTES_BESIDE_A_PART);
        if (refused) {
            parts.clear();
            share.resize(0);
        } else {
            keep(BufferUtil.toArray(chunk.getByteBuffer()));
        }
        if (chunk.isLast()) {
            if (refused) {
                throw Problem.busy();
            }
            whole.complete(this);
        }
    }

    private void keep(byte[] part) {
        parts.add(part);
        for (byte each : part) {
            nodes += each == ',' || each == '{' || each == '[' ? 1 : 0;
        }
    }

    /** About how much of the heap it takes to work on it. A body of tiny values grows far more than one of long texts. */
    long cost() {
        return (long) length * COPIES + nodes * BYTES_OF_A_NODE;
    }

    /** Gives up the bytes for their JSON. */
    JsonNode parse() {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        parts.forEach(bytes::put);
        parts.clear();
        share.resize(0);
        return JsonBytes.parse(bytes.array());
    }

    private static Problem tooLarge() {
        return new Problem(413, "The body is over the limit of " + (JsonBytes.MAX >> 20) + " MiB. Send it in parts.");
    }
}
