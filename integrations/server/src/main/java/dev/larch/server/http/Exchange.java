package dev.larch.server.http;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** One request and its response, with their share of the budget. */
final class Exchange {
    final Request request;
    final Response response;
    final RequestLabels labels;

    private final ByteBudget budget;
    private final ByteBudget.Share share;

    Exchange(Request request, Response response, ByteBudget budget) {
        this.request = request;
        this.response = response;
        this.labels = RequestLabels.of(request);
        this.budget = budget;
        this.share = budget.new Share();
    }

    void requireMethod(String expected) {
        String method = request.getMethod();
        if (!expected.equals(method.equals("HEAD") ? "GET" : method)) {
            response.getHeaders().put(HttpHeader.ALLOW, expected.equals("GET") ? "GET, HEAD" : expected);
            throw new Problem(405, "The method is " + method + "; expected " + expected + ".");
        }
    }

    /** Reads the body, waits until there is room to work on it, and keeps that room until the work has its reply. */
    CompletableFuture<Reply> withBody(Executor executor, Function<RequestBody, CompletableFuture<Reply>> work) {
        return RequestBody.read(request, share)
                .thenCompose(body -> budget.work(body.cost())
                        .thenCompose(giveBack -> CompletableFuture.completedFuture(body)
                                .thenComposeAsync(work, executor)
                                .whenComplete((reply, failure) -> giveBack.run())));
    }

    /** Refuses a large answer that would have to wait for its reader without room. Only for a call that wrote nothing. */
    Reply ifThereIsRoom(Reply reply) {
        if (!share.tryResize(reply.size())) {
            throw Problem.busy();
        }
        return reply;
    }

    void send(Reply reply, Callback done) {
        share.resize(reply.size());
        reply.send(response, Callback.from(() -> share.resize(0), done));
    }
}
