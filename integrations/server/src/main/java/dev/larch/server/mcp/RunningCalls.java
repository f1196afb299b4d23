package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * The tool calls that have not been answered. A cancelled one that is waiting never runs. One that is running is
 * interrupted, which stops a write unless it has reached the journal.
 */
public final class RunningCalls {
    private final Map<Key, Future<?>> calls = new ConcurrentHashMap<>();

    /** Clients number their requests each by itself. */
    private record Key(String client, JsonNode id) {}

    Answer add(String client, JsonNode id, Supplier<JsonNode> work) {
        Key key = new Key(client, id);
        CompletableFuture<JsonNode> result = new CompletableFuture<>();
        CompletableFuture<Optional<JsonNode>> message = new CompletableFuture<>();
        FutureTask<Boolean> task = new FutureTask<>(() -> result.complete(work.get())) {
            @Override
            protected void done() {
                calls.remove(key, this);
                message.complete(isCancelled() ? Optional.empty() : Optional.ofNullable(result.getNow(null)));
            }
        };
        if (calls.putIfAbsent(key, task) != null) {
            throw new RpcError(RpcError.INVALID_REQUEST, "A request with this id has not been answered yet.");
        }
        return new Answer(message, List.of(() -> {
            task.run();
            if (task.isCancelled()) {
                // The interrupt was meant for this call, and not for the thread's next.
                Thread.interrupted();
            }
        }));
    }

    void cancel(String client, JsonNode id) {
        Future<?> call = calls.get(new Key(client, id));
        if (call != null) {
            call.cancel(true);
        }
    }
}
