package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * What a message leads to.
 *
 * @param message what to send back; nothing for a notification, or for a call that was cancelled
 * @param calls the tool calls that it waits for, which the transport must run, in order, on a thread that can wait
 */
public record Answer(CompletableFuture<Optional<JsonNode>> message, List<Runnable> calls) {
    static final Answer NONE = new Answer(CompletableFuture.completedFuture(Optional.empty()), List.of());

    public static Answer of(JsonNode message) {
        return new Answer(CompletableFuture.completedFuture(Optional.of(message)), List.of());
    }

    public void runCalls() {
        calls.forEach(Runnable::run);
    }
}
