package dev.larch.internal.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;

/**
 * Keeps the driver from naming statements on the server, unless the connections are known to lead straight to it.
 *
 * <p>A pooler such as PgBouncer gives each transaction another server process, where that name is unknown, taken, or
 * another statement's. The driver names even its {@code COMMIT}, so the whole connection has to be told.
 */
final class StatementNames {
    private volatile boolean safe;

    /** Returns the step that puts the connection's setting back. */
    Runnable suspendIfUnsafe(Connection connection) throws SQLException {
        if (safe || !connection.isWrapperFor(PGConnection.class)) {
            return () -> {};
        }
        PGConnection driver = connection.unwrap(PGConnection.class);
        int threshold = driver.getPrepareThreshold();
        driver.setPrepareThreshold(0);
        return () -> driver.setPrepareThreshold(threshold);
    }

    /** A pooler greets its client with a process id of its own making. */
    void allowIfDirect(Connection connection, int serverProcess) throws SQLException {
        safe = connection.isWrapperFor(PGConnection.class)
                && connection.unwrap(PGConnection.class).getBackendPID() == serverProcess;
    }
}
