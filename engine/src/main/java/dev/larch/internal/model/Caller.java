package dev.larch.internal.model;

import dev.larch.LarchException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs a plugged-in call within a time-out, and turns whatever goes wrong into a {@link LarchException}. */
public final class Caller implements AutoCloseable {
    private final Duration timeout;
    private final ExecutorService threads = Executors.newCachedThreadPool(daemons("larch-model"));
    private final Set<FutureTask<?>> running = ConcurrentHashMap.newKeySet();

    public Caller(Duration timeout) {
        this.timeout = timeout;
    }

    public static ThreadFactory daemons(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public Duration timeout() {
        return timeout;
    }

    /** The message names a foreign failure by its class alone, since its own message may quote the text. */
    public <T> T call(String part, Callable<T> work) {
        FutureTask<T> reply = submit(work);
        try {
            T value = reply.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            if (value == null) {
                throw unusable(part, "null");
            }
            return value;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof LarchException own) {
                throw new LarchException(own.reason(), String.valueOf(own.getMessage()), own);
            }
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new LarchException(
                    LarchException.Reason.MODEL,
                    "The " + part + " failed with " + cause.getClass().getName() + ".",
                    cause);
        } catch (TimeoutException e) {
            throw new LarchException(
                    LarchException.Reason.MODEL,
                    "The " + part + " did not answer within its time-out of " + timeout.toMillis() + " ms.",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LarchException(
                    LarchException.Reason.INTERRUPTED, "The thread was interrupted while the " + part + " ran.", e);
        } catch (CancellationException e) {
            throw closed();
        } finally {
            running.remove(reply);
            reply.cancel(true);
        }
    }

    private <T> FutureTask<T> submit(Callable<T> work) {
        try {
            FutureTask<T> reply = new FutureTask<>(work);
            threads.execute(reply);
            running.add(reply);
            if (threads.isShutdown()) {
                reply.cancel(true);
            }
            return reply;
        } catch (RejectedExecutionException e) {
            throw closed();
        }
    }

    public static LarchException unusable(String part, String reply) {
        return new LarchException(LarchException.Reason.MODEL, "The " + part + " returned " + reply + ".", null);
    }

    public static LarchException closed() {
        return new LarchException(LarchException.Reason.UNAVAILABLE, "The store is closed.", null);
    }

    /** Lets every waiting caller go at once, whether or not its call stops. */
    @Override
    public void close() {
        threads.shutdown();
        running.forEach(reply -> reply.cancel(true));
    }
}
