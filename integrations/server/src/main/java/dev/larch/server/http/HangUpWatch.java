package dev.larch.server.http;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/** Notices that a client has hung up. Over HTTP/1.1 Jetty reads nothing between a request's end and its answer. */
final class HangUpWatch {
    private static final Duration INTERVAL = Duration.ofMillis(50);

    private final Exchange exchange;
    private final Runnable onHangUp;
    private boolean ended;

    private HangUpWatch(Exchange exchange, Runnable onHangUp) {
        this.exchange = exchange;
        this.onHangUp = onHangUp;
    }

    /** Watches until some work is done, and returns its result once the connection is Jetty's alone again. */
    static <T> CompletableFuture<T> during(CompletableFuture<T> work, Exchange exchange, Runnable onHangUp) {
        HangUpWatch watch = new HangUpWatch(exchange, onHangUp);
        watch.lookLater();
        return work.whenComplete((result, failure) -> watch.end());
    }

    private void lookLater() {
        exchange.request.getComponents().getScheduler().schedule(this::look, INTERVAL);
    }

    private synchronized void end() {
        ended = true;
    }

    private synchronized void look() {
        if (ended) {
            return;
        }
        EndPoint socket =
                exchange.request.getConnectionMetaData().getConnection().getEndPoint();
        int read;
        try {
            read = socket.fill(BufferUtil.allocate(1));
        } catch (IOException broken) {
            read = -1;
        }
        if (read < 0) {
            onHangUp.run();
        } else if (read == 0) {
            lookLater();
        } else {
            // That byte began a pipelined request, which its client sends again when the connection closes.
            exchange.response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
        }
    }
}
