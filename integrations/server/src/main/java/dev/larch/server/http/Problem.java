package dev.larch.server.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.LarchException;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Json;
import dev.larch.server.access.AccessDenied;
import dev.larch.server.remote.Failures;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import org.eclipse.jetty.http.HttpStatus;

/** A refusal or failure, as the problem details of RFC 9457. */
final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    Problem(int status, String detail) {
        super(detail);
        this.status = status;
    }

    private Problem(int status, Throwable cause) {
        super(cause instanceof LarchException failure ? Failures.describe(failure) : cause.getMessage(), cause);
        this.status = status;
    }

    static Problem busy() {
        return new Problem(503, "The server has no room for a request this large just now. Send it again.");
    }

    static Problem of(Throwable thrown) {
        if (thrown instanceof CompletionException && thrown.getCause() != null) {
            return of(thrown.getCause());
        }
        if (thrown instanceof Problem problem) {
            return problem;
        }
        if (thrown instanceof IllegalArgumentException) {
            return new Problem(400, thrown);
        }
        if (thrown instanceof AccessDenied) {
            return new Problem(403, thrown);
        }
        if (thrown instanceof NoSuchElementException) {
            return new Problem(404, thrown);
        }
        if (thrown instanceof LarchException failure) {
            return new Problem(status(failure.reason()), failure);
        }
        if (thrown instanceof RejectedExecutionException) {
            return new Problem(503, "The server is stopping.");
        }
        return new Problem(thrown instanceof OutOfMemoryError ? 503 : 500, Failures.unexpected(thrown));
    }

    private static int status(LarchException.Reason reason) {
        return switch (reason) {
            case LOCKED, READ_ONLY, OTHER_EMBEDDER, OTHER_VERSION -> 409;
            case NOT_A_STORE, NEWER_FORMAT, DAMAGED -> 500;
            case MODEL -> 502;
            case UNAVAILABLE, INTERRUPTED -> 503;
        };
    }

    Reply reply() {
        ObjectNode json = Json.object()
                .put("type", "about:blank")
                .put("title", HttpStatus.getMessage(status))
                .put("status", status)
                .put("detail", getMessage());
        if (getCause() instanceof LarchException failure) {
            json.put("reason", EnumNames.of(failure.reason()));
        }
        return Reply.json(status, "application/problem+json", json);
    }
}
