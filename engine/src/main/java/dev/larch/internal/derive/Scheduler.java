package dev.larch.internal.derive;

import dev.larch.LarchException;
import dev.larch.internal.model.Caller;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs derivations for the spaces that ask for it: one run at a time, and many requests as one. */
final class Scheduler implements AutoCloseable {
    private static final int MOST_WAITING = 10_000;
    private static final long QUIET = Duration.ofMillis(500).toNanos();
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LAST_RETRY = Duration.ofMinutes(10);

    private static final class Request {
        final long first = System.nanoTime();
        volatile long last = first;
    }

    private final String name;
    private final List<Derivation> work;
    private final @Nullable Executor given;
    private final Predicate<String> beingWritten;
    private final long longestWait;
    private final ScheduledThreadPoolExecutor timer;
    private final Map<String, Request> waiting = new ConcurrentHashMap<>();
    private final Map<String, Duration> backOff = new ConcurrentHashMap<>();
    private final Lock running = new ReentrantLock(true);

    /** On its own thread it waits for a pause in the writes, up to {@code longestWait}; on a given executor it does not. */
    Scheduler(
            String name,
            List<Derivation> work,
            @Nullable Executor given,
            Predicate<String> beingWritten,
            Duration longestWait) {
        this.name = name;
        this.work = work;
        this.given = given;
        this.beingWritten = beingWritten;
        this.longestWait = longestWait.toNanos();
        timer = new ScheduledThreadPoolExecutor(1, Caller.daemons("larch-" + name), (dropped, pool) -> {});
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    void request(String space) {
        Request earlier = waiting.get(space);
        if (earlier != null) {
            earlier.last = System.nanoTime();
        } else {
            request(space, given == null ? Duration.ofNanos(QUIET) : Duration.ZERO);
        }
    }

    private void request(String space, Duration delay) {
        Request request = new Request();
        if (waiting.size() < MOST_WAITING && waiting.putIfAbsent(space, request) == null) {
            if (given != null && delay.isZero()) {
                start(space, request);
            } else {
                later(space, request, delay.toNanos());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A run reports its own failure.
    private void later(String space, Request request, long nanos) {
        timer.schedule(() -> start(space, request), nanos, TimeUnit.NANOSECONDS);
    }

    private void start(String space, Request request) {
        long now = System.nanoTime();
        if (given != null) {
            try {
                given.execute(() -> run(space));
            } catch (RejectedExecutionException e) {
                waiting.remove(space);
            }
        } else if ((now - request.last < QUIET || beingWritten.test(space)) && now - request.first < longestWait) {
            later(space, request, QUIET);
        } else {
            run(space);
        }
    }

    private void run(String space) {
        waiting.remove(space);
        if (timer.isShutdown()) {
            return;
        }
        // A given executor may run this on a writer's thread, which must not queue behind a model.
        if (!running.tryLock()) {
            request(space, Duration.ofNanos(QUIET));
            return;
        }
        try {
            Optional<Duration> again;
            // A given executor may run a request on this very stack, so work that only paused goes on here.
            do {
                again = runAll(
                        space, false, () -> given == null && (waiting.containsKey(space) || beingWritten.test(space)));
            } while (given != null && again.equals(Optional.of(Duration.ZERO)));
            backOff.remove(space);
            again.ifPresent(delay -> request(space, delay));
        } catch (RuntimeException e) {
            retry(space, e);
        } finally {
            running.unlock();
        }
    }

    /** One that fails holds up no other. Returns the earliest time at which any wants to run again. */
    private Optional<Duration> runAll(String space, boolean complete, BooleanSupplier busy) {
        List<Duration> again = new ArrayList<>();
        RuntimeException failure = null;
        for (Derivation derivation : work) {
            try {
                derivation.run(space, complete, busy).ifPresent(again::add);
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return again.stream().min(Duration::compareTo);
    }

    /** The log has the message only if it is Larch's own, since a model's may quote a memory. */
    private void retry(String space, RuntimeException failure) {
        if (!timer.isShutdown()) {
            Duration delay = backOff.merge(
                    space, FIRST_RETRY, (last, first) -> Collections.min(List.of(last.multipliedBy(2), LAST_RETRY)));
            System.getLogger("dev.larch")
                    .log(
                            System.Logger.Level.WARNING,
                            "Background work ({0}) failed and is tried again in {1} s: {2}",
                            name,
                            delay.toSeconds(),
                            failure instanceof LarchException
                                    ? failure.getMessage()
                                    : failure.getClass().getName());
            request(space, delay);
        }
    }

    /** Does all that is due on the caller's thread, in turn with the scheduled runs. */
    void complete(String space) {
        try {
            running.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LarchException(
                    LarchException.Reason.INTERRUPTED, "The thread was interrupted while it waited for summaries.", e);
        }
        try {
            runAll(space, true, () -> false);
        } finally {
            running.unlock();
        }
    }

    /** Interrupts nothing, since a run may be writing a file; it fails at its next use of the closed store. */
    @Override
    public void close() {
        timer.shutdown();
    }
}
