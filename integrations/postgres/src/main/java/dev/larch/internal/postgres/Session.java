package dev.larch.internal.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One attempt's use of a connection. Each call is one round trip, and waits at most half of the time-out, which leaves
 * the other half for another connection. What is not committed is rolled back, and the connection is left as it came.
 */
final class Session implements AutoCloseable {
    /** Reads the current row of a result. */
    interface Column<T> {
        T from(ResultSet row) throws SQLException;
    }

    /** How long the server lets a transaction wait for this replica, which may be frozen or cut off. */
    enum Pace {
        /** Statements follow each other at once. */
        BRISK(1),
        /** A whole space is built between statements. */
        SLOW(60);

        private final int waits;

        Pace(int waits) {
            this.waits = waits;
        }
    }

    private static final String AT_LEAST_LOCALLY_DURABLE = "SELECT set_config('synchronous_commit', 'on', true)"
            + " WHERE current_setting('synchronous_commit') = 'off';";

    private final Connections.Loan loan;
    private final Connection connection;
    private final int waitMillis;
    private final boolean force;
    private final boolean cameWithAutoCommit;
    private final int cameWithTimeout;
    private final StatementNames names;
    private final Runnable restoreNames;
    private String prelude = "";
    private boolean sending;
    private long askedAt = System.nanoTime();

    Session(Connections.Loan loan, Duration timeout, boolean force, StatementNames names) throws SQLException {
        this.names = names;
        this.loan = loan;
        this.connection = loan.connection;
        this.waitMillis = (int) Math.max(2, timeout.toMillis() / 2);
        this.force = force;
        try {
            restoreNames = names.suspendIfUnsafe(connection);
            cameWithTimeout = connection.getNetworkTimeout();
            cameWithAutoCommit = connection.getAutoCommit();
            connection.setNetworkTimeout(Runnable::run, waitMillis);
            connection.setAutoCommit(true);
        } catch (SQLException | RuntimeException e) {
            loan.discard();
            throw e;
        }
    }

    /** When the last round trip began. */
    long askedAt() {
        return askedAt;
    }

    String product() throws SQLException {
        return connection.getMetaData().getDatabaseProductName();
    }

    void lookForPooler() throws SQLException {
        names.allowIfDirect(
                connection,
                query("SELECT pg_backend_pid()", row -> row.getInt(1)).get(0));
    }

    /** Starts a transaction that changes something. A lock is given up on before the wait for the reply ends. */
    void begin(Pace pace) throws SQLException {
        begin("READ COMMITTED", pace);
        prelude += "SET LOCAL lock_timeout = " + waitMillis / 2 + ";"
                + (force ? AT_LEAST_LOCALLY_DURABLE : "SET LOCAL synchronous_commit = off;");
    }

    /** Starts a transaction that reads everything as of one moment. */
    void beginSnapshot() throws SQLException {
        begin("REPEATABLE READ, READ ONLY", Pace.SLOW);
    }

    /** The settings travel with the first statement. */
    private void begin(String isolation, Pace pace) throws SQLException {
        connection.setAutoCommit(false);
        prelude = "SET TRANSACTION ISOLATION LEVEL " + isolation + ";"
                + "SET LOCAL idle_in_transaction_session_timeout = " + (long) pace.waits * waitMillis + ";";
    }

    void commit() throws SQLException {
        askedAt = System.nanoTime();
        connection.commit();
    }

    /** Runs one or more statements, and returns the rows of the last that has any columns. */
    <T> List<T> query(String sql, Column<T> column, Object... parameters) throws SQLException {
        askedAt = System.nanoTime();
        try (PreparedStatement statement = connection.prepareStatement(prelude + sql)) {
            prelude = "";
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            // A data source's default fetch size would add round trips.
            statement.setFetchSize(0);
            ResultSet last = null;
            boolean hasRows = statement.execute();
            while (hasRows || statement.getUpdateCount() != -1) {
                last = hasRows ? statement.getResultSet() : last;
                hasRows = statement.getMoreResults(PreparedStatement.KEEP_CURRENT_RESULT);
            }
            List<T> rows = new ArrayList<>();
            while (last != null && last.next()) {
                rows.add(column.from(last));
            }
            return rows;
        }
    }

    void execute(String sql, Object... parameters) throws SQLException {
        query(sql, row -> true, parameters);
    }

    /** Executes a statement that may not fit the socket's buffer. JDBC's time-out covers reading, but not sending. */
    void upload(String sql, Object... parameters) throws SQLException {
        sending = true;
        Connections.within(
                Duration.ofMillis(waitMillis).toNanos(), () -> query(sql, row -> true, parameters), late -> {});
        sending = false;
    }

    @Override
    public void close() {
        if (!sending && reset()) {
            loan.giveBack();
        } else {
            loan.discard();
        }
    }

    private boolean reset() {
        try {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            connection.setAutoCommit(cameWithAutoCommit);
            connection.setNetworkTimeout(Runnable::run, cameWithTimeout);
            restoreNames.run();
            return true;
        } catch (SQLException | RuntimeException broken) {
            return false;
        }
    }
}
