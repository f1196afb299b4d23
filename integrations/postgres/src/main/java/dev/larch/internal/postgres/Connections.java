package dev.larch.internal.postgres;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * Lends connections, and never waits for one longer than it is told.
 *
 * <p>A pool's connection goes back after each step. If the data source is no pool, a few connections are kept here:
 * opening one costs several round trips and a new server process, and a pool in between would add a round trip of its
 * own, to test each connection that has been idle.
 */
final class Connections implements AutoCloseable {
    /** The most connections that are open at once to a data source that is no pool. */
    static final int LIMIT = 10;

    private static final String UNPOOLED = "org.postgresql.jdbc.PgConnection";

    /** Never shut down, so that a step that outlives its store can still clean up. Idle threads end by themselves. */
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "larch-postgres", 0, false);
        thread.setDaemon(true);
        return thread;
    });

    private final DataSource source;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private final Semaphore permits = new Semaphore(LIMIT, true);
    private volatile boolean pooled;
    private volatile boolean closed;

    Connections(DataSource source) {
        this.source = source;
    }

    /** A connection that is in use. */
    final class Loan {
        final Connection connection;
        private final boolean counted;

        private Loan(Connection connection, boolean counted) {
            this.connection = connection;
            this.counted = counted;
        }

        /** Ends the loan of a connection that is outside any transaction. */
        void giveBack() {
            if (isUnpooled(connection)) {
                idle.push(connection);
            } else {
                closeQuietly(connection);
            }
            release(counted);
            if (closed) {
                closeIdle();
            }
        }

        /** Ends the loan of a connection that broke. The idle ones go too, since they have most likely broken with it. */
        void discard() {
            closeIdle();
            release(counted);
            THREADS.execute(() -> {
                try {
                    connection.abort(Runnable::run);
                } catch (SQLException | RuntimeException alreadyClosed) {
                    // Closing is all that is left to do.
                }
                closeQuietly(connection);
            });
        }
    }

    Loan borrow(long patienceNanos) throws SQLException {
        long start = System.nanoTime();
        boolean counted = !pooled;
        if (counted) {
            acquire(patienceNanos);
        }
        try {
            Connection connection = idle.poll();
            if (connection == null) {
                // On another thread, which also keeps a transaction of the caller's own out of reach.
                long left = patienceNanos - (System.nanoTime() - start);
                connection = within(left, source::getConnection, Connections::closeQuietly);
                pooled = !isUnpooled(connection);
            }
            return new Loan(connection, counted);
        } catch (SQLException | RuntimeException | Error e) {
            release(counted);
            throw e;
        }
    }

    private void acquire(long patienceNanos) throws SQLException {
        boolean interrupted = Thread.interrupted();
        try {
            if (!permits.tryAcquire(patienceNanos, NANOSECONDS)) {
                throw new SQLTimeoutException();
            }
        } catch (InterruptedException e) {
            interrupted = true;
            throw new SQLTimeoutException(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void release(boolean counted) {
        if (counted) {
            permits.release();
        }
    }

    /**
     * Runs what JDBC has no time-out for, on another thread.
     *
     * @param late takes a result that nobody waits for any more
     */
    static <T> T within(long nanos, Callable<T> work, Consumer<T> late) throws SQLException {
        CompletableFuture<T> result = new CompletableFuture<>();
        Future<?> running = THREADS.submit(() -> {
            try {
                T value = work.call();
                if (!result.complete(value)) {
                    late.accept(value);
                }
            } catch (Exception | Error e) {
                result.completeExceptionally(e);
            }
        });
        try {
            return result.orTimeout(nanos, NANOSECONDS).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                running.cancel(true);
                throw new SQLTimeoutException(e);
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e);
        }
    }

    private static boolean isUnpooled(Connection connection) {
        return connection.getClass().getName().equals(UNPOOLED);
    }

    private void closeIdle() {
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            closeQuietly(connection);
        }
    }

    private static void closeQuietly(Connection connection) {
        try {
            connection.close();
        } catch (SQLException | RuntimeException e) {
            // The server ends the session when it notices, and rolls back whatever was open.
        }
    }

    @Override
    public void close() {
        closed = true;
        closeIdle();
    }
}
