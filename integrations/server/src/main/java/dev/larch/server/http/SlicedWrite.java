package dev.larch.server.http;

import java.nio.ByteBuffer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingNestedCallback;

/**
 * Writes bytes a slice at a time. A socket copies all that it is given into native memory, which each thread then keeps,
 * so a large answer in one piece would cost its size for every thread that ever went on with it.
 */
final class SlicedWrite extends IteratingNestedCallback {
    private static final int SLICE = 1 << 17;

    private final Response response;
    private final byte[] bytes;
    private final boolean last;
    private int written = -1;

    /** {@code last} says whether the bytes end the response. */
    SlicedWrite(Response response, byte[] bytes, boolean last, Callback done) {
        super(done);
        this.response = response;
        this.bytes = bytes;
        this.last = last;
    }

    @Override
    protected Action process() {
        if (written == bytes.length) {
            return Action.SUCCEEDED;
        }
        int from = Math.max(0, written);
        written = Math.min(bytes.length, from + SLICE);
        response.write(last && written == bytes.length, ByteBuffer.wrap(bytes, from, written - from), this);
        return Action.SCHEDULED;
    }
}
