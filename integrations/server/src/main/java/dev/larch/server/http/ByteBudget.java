package dev.larch.server.http;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The heap that all requests share: a quarter for bodies and answers in transit, and a quarter for working on bodies.
 *
 * <p>Bytes in transit count as they arrive, since a client that announces many and sends few must not keep others out.
 * They are refused when there is no room: to wait while holding a part could deadlock. Work holds nothing while it
 * waits, and so is queued. Small requests pass both.
 */
final class ByteBudget {
    private static final long SMALL_IN_TRANSIT = 64 << 10;
    private static final long SMALL_WORK = 1 << 20;

    private final long heap;
    private final Deque<Turn> waiting = new ArrayDeque<>();
    private long inTransit;
    private long working;

    private record Turn(long cost, CompletableFuture<Runnable> start) {}

    ByteBudget(long heap) {
        this.heap = heap;
    }

    synchronized long inUse() {
        return inTransit + working;
    }

    synchronized int waiting() {
        return waiting.size();
    }

    /** Completes, in order of arrival, with what gives the bytes back. Work that needs more than its quarter runs alone. */
    CompletableFuture<Runnable> work(long cost) {
        if (cost > heap) {
            throw new Problem(
                    413,
                    "This body needs more memory than the server has. Send it in parts, or raise the server's -Xmx.");
        }
        if (cost <= SMALL_WORK) {
            return CompletableFuture.completedFuture(() -> {});
        }
        Turn turn = new Turn(cost, new CompletableFuture<>());
        synchronized (this) {
            waiting.add(turn);
        }
        admit(0);
        return turn.start();
    }

    private void admit(long freed) {
        List<Turn> admitted = new ArrayList<>();
        synchronized (this) {
            working -= freed;
            while (!waiting.isEmpty()
                    && (working == 0 || working + waiting.element().cost() <= heap / 4)) {
                working += waiting.element().cost();
                admitted.add(waiting.remove());
            }
        }
        admitted.forEach(turn -> turn.start().complete(() -> admit(turn.cost())));
    }

    /** What one request has in transit. */
    final class Share {
        private long counted;

        /** Sets its size, unless that is more than there is room for. A request that is alone always has room. */
        boolean tryResize(long bytes) {
            synchronized (ByteBudget.this) {
                long others = inTransit - counted;
                boolean fits = bytes <= SMALL_IN_TRANSIT || others == 0 || others + bytes <= heap / 4;
                if (fits) {
                    resize(bytes);
                }
                return fits;
            }
        }

        void resize(long bytes) {
            synchronized (ByteBudget.this) {
                inTransit -= counted;
                counted = bytes <= SMALL_IN_TRANSIT ? 0 : bytes;
                inTransit += counted;
            }
        }
    }
}
