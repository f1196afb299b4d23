package dev.larch.server.http;

import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.server.access.Tokens;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Whether requests can be served. Anyone may ask, so those who ask at once share one look at the store. */
final class Readiness {
    private final Larch larch;
    private final Tokens tokens;
    private CompletableFuture<Reply> latest = CompletableFuture.completedFuture(Reply.empty(503));

    Readiness(Larch larch, Tokens tokens) {
        this.larch = larch;
        this.tokens = tokens;
    }

    synchronized CompletableFuture<Reply> ask(Executor executor) {
        if (latest.isDone()) {
            latest = CompletableFuture.supplyAsync(this::look, executor);
        }
        return latest;
    }

    /** Listing the spaces reaches the disk or database, and takes no space's lock. The cause may name a path or host. */
    private Reply look() {
        try {
            larch.spaces();
        } catch (LarchException e) {
            throw new Problem(503, "The store does not answer.");
        }
        if (!tokens.isReadable()) {
            throw new Problem(503, "The server cannot read its file of tokens.");
        }
        return Dispatcher.WELL;
    }
}
