package dev.larch.internal.postgres;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs steps on the database, again on another connection while that may help and the time-out has not passed. */
final class Database implements AutoCloseable {
    /** A write waits this many time-outs for another replica that has its space locked. */
    private static final int LOCK_TIMEOUTS = 6;

    private static final long LONGEST_PAUSE_MILLIS = 64;

    /** Work that can be run again after it failed at any point. */
    interface Step<T> {
        T run(Session session) throws SQLException;
    }

    private record Outage(long since, String message) {}

    private final Connections connections;
    private final Duration timeout;
    private final boolean force;
    private final StatementNames names = new StatementNames();

    @SuppressWarnings("ThreadLocalUsage") // Each database has its own calls, and the value is removed after each.
    private final ThreadLocal<@Nullable Long> callBegan = new ThreadLocal<>();

    private volatile @Nullable Outage outage;
    private volatile boolean closed;

    Database(DataSource source, Duration timeout, boolean force) {
        this.connections = new Connections(source);
        this.timeout = timeout;
        this.force = force;
    }

    <T> T asOneCall(Supplier<T> steps) {
        if (callBegan.get() != null) {
            return steps.get();
        }
        callBegan.set(System.nanoTime());
        try {
            return steps.get();
        } finally {
            callBegan.remove();
        }
    }

    <T> T run(Step<T> step) {
        failIfFoundDownDuringCall();
        Trouble trouble = null;
        while (true) {
            if (closed) {
                throw new IllegalStateException("The store is closed");
            }
            long began = System.nanoTime();
            Session session = null;
            try {
                long patience = trouble == null ? timeout.toNanos() : trouble.nanosLeft();
                session = new Session(connections.borrow(patience), timeout, force, names);
                try (Session open = session) {
                    T result = step.run(open);
                    outage = null;
                    return result;
                }
            } catch (SQLException e) {
                if (trouble == null) {
                    trouble = new Trouble(session == null ? began : session.askedAt());
                }
                trouble.waitOrThrow(e);
            }
        }
    }

    private void failIfFoundDownDuringCall() {
        Outage known = outage;
        Long began = callBegan.get();
        if (known != null && began != null && known.since - began > 0) {
            throw new StorageException(Reason.UNAVAILABLE, known.message);
        }
    }

    @Override
    public void close() {
        closed = true;
        connections.close();
    }

    private static String inWords(Duration time) {
        return time.toMillis() % 1000 == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }

    /** The failures of one step, from the first on. */
    private final class Trouble {
        private final long since;
        private long silentSince;
        private long pauseMillis;
        private @Nullable SQLException telling;

        Trouble(long since) {
            this.since = since;
            this.silentSince = since;
        }

        long nanosLeft() {
            return timeout.toNanos() - (System.nanoTime() - silentSince);
        }

        void waitOrThrow(SQLException failure) {
            if (Faults.isBusy(failure)) {
                noteBusy();
            } else if (Faults.mayPass(failure)) {
                noteSilence(failure);
            } else {
                throw Faults.explain(failure);
            }
            LockSupport.parkNanos(Duration.ofMillis(pauseMillis).toNanos());
            pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, Math.max(1, 2 * pauseMillis));
            if (Thread.currentThread().isInterrupted()) {
                throw new StorageException(
                        Reason.INTERRUPTED, "The thread was interrupted while it waited for PostgreSQL.");
            }
        }

        private void noteBusy() {
            silentSince = System.nanoTime();
            Duration limit = timeout.multipliedBy(LOCK_TIMEOUTS);
            if (silentSince - since > limit.toNanos()) {
                throw new StorageException(
                        Reason.LOCKED,
                        "Another replica has kept this space locked in PostgreSQL for " + inWords(limit)
                                + ", most likely to compact it. Try again.");
            }
        }

        private void noteSilence(SQLException failure) {
            // The last attempt is often cut short by the time-out itself, and an earlier one says more.
            if (telling == null || !(failure instanceof SQLTimeoutException)) {
                telling = failure;
            }
            if (nanosLeft() <= 0) {
                String message = "PostgreSQL has been unavailable for " + inWords(timeout) + ": "
                        + Faults.cause(telling) + " Calls work again as soon as it is back.";
                outage = new Outage(System.nanoTime(), message);
                throw new StorageException(Reason.UNAVAILABLE, message);
            }
        }
    }
}
