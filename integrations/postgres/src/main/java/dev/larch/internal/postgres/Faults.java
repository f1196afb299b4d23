package dev.larch.internal.postgres;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLException;

/** Says in Larch's own words what went wrong, from an error's SQLSTATE and the classes of its causes. It quotes nothing. */
final class Faults {
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String CONNECTION_REJECTED = "08004";
    private static final int MOST_CAUSES = 10;

    /** Shutting down or starting, out of connections, cancelled, ended for idling, or rolled back for another. */
    private static final Set<String> PASSING =
            Set.of("57P01", "57P02", "57P03", "57P05", "53300", "57014", "25P03", "40001", "40P01");

    private static final String PROTOCOL_VIOLATION = "08P01";
    private static final String STARTUP_PARAMETER = "unsupported startup parameter";
    private static final String STATEMENT_POOLING = "statement pooling mode";

    /** PgBouncer reports everything as a protocol violation. Its words, and the fault that they stand for. */
    private static final Map<String, String> POOLER_WORDS = Map.of(
            "authentication failed",
            "28P01",
            "no such user",
            "28000",
            "no such database",
            "3D000",
            "no more connections allowed",
            "53300",
            STARTUP_PARAMETER,
            STARTUP_PARAMETER,
            STATEMENT_POOLING,
            STATEMENT_POOLING);

    private Faults() {}

    /** Whether the server refused a statement for its name, and so did not run it. */
    static boolean isAboutStatementName(SQLException failure) {
        return Set.of("42P05", "26000").contains(state(failure));
    }

    /** What a step throws to wait for another replica, as if for a lock. */
    static SQLException busy() {
        return new SQLException("reserved by another replica", LOCK_NOT_AVAILABLE);
    }

    static boolean isBusy(SQLException failure) {
        return state(failure).equals(LOCK_NOT_AVAILABLE);
    }

    /** Whether the same step may work on another connection, or a little later. */
    static boolean mayPass(SQLException failure) {
        String state = fault(failure);
        if (state.isEmpty()) {
            return failure instanceof SQLTransientException;
        }
        return PASSING.contains(state) || (state.startsWith("08") && !state.equals(CONNECTION_REJECTED));
    }

    /** Explains a failure that trying again does not cure. */
    static StorageException explain(SQLException failure) {
        String state = fault(failure);
        Reason reason = switch (state) {
            case "25006" -> Reason.READ_ONLY;
            case "42P01", "42P07", "42703" -> Reason.NOT_A_STORE;
            case "23505", "XX001", "XX002" -> Reason.DAMAGED;
            default -> Reason.UNAVAILABLE;
        };
        return new StorageException(reason, advice(state) + code(failure));
    }

    private static String advice(String state) {
        return switch (state) {
            case "28000", "28P01" -> "PostgreSQL refused the login. Check the user, the password and pg_hba.conf.";
            case CONNECTION_REJECTED -> "PostgreSQL refused the connection. Check the password and the TLS settings.";
            case "3D000" -> "PostgreSQL has no database of that name. Create it, or correct the URL.";
            case "3F000" -> "No schema on the connection's search path exists. Create one, or correct currentSchema.";
            case "42501" ->
                "The PostgreSQL user lacks a privilege. It needs CREATE on the schema for the first start, and SELECT,"
                        + " INSERT, UPDATE and DELETE on the larch_ tables.";
            case "25006" -> "The connection to PostgreSQL is read-only. Connect to the primary, with a writable pool.";
            case "42P01", "42P07", "42703" ->
                "The larch_ tables in PostgreSQL are incomplete or are not Larch's. Restore them, or use another schema.";
            case "23505", "XX001", "XX002" ->
                "PostgreSQL holds damaged data. Run check and repair on the space, or restore a backup.";
            case "42P05", "26000" ->
                "A pooler in front of PostgreSQL has mixed up prepared statements. Add prepareThreshold=0 to the URL.";
            case STARTUP_PARAMETER ->
                "PgBouncer refused a setting of the connection, such as currentSchema or options. Take it out of the URL,"
                        + " and set it on the server, as in ALTER ROLE larch SET search_path = memory.";
            case STATEMENT_POOLING ->
                "PgBouncer pools by statement, which allows no transaction. Set its pool_mode to transaction or session.";
            case "53100" -> "PostgreSQL's disk is full. What was stored before is safe. Try again once it has room.";
            case "" -> "The DataSource failed. Check that it is open and leads to PostgreSQL.";
            default -> "PostgreSQL reported an error, and its log has the details.";
        };
    }

    /** Names the cause of a failure that {@link #mayPass}, as the end of a sentence. */
    static String cause(SQLException failure) {
        String state = fault(failure);
        String cause = switch (state) {
            case "57P01", "57P02", "57P03" -> "it is starting or shutting down";
            case "53300" -> "it has no connection to spare";
            case "57014" -> "it cancelled the statement";
            case "40001", "40P01", "25P03" -> "it rolled the transaction back";
            default -> networkCause(failure);
        };
        return cause + "." + code(failure);
    }

    private static String networkCause(SQLException failure) {
        Throwable cause = failure;
        for (int i = 0; i < MOST_CAUSES && cause != null; i++, cause = cause.getCause()) {
            if (cause instanceof ConnectException) {
                return "its host refused the connection";
            } else if (cause instanceof UnknownHostException) {
                return "its host's name is unknown";
            } else if (cause instanceof SSLException) {
                return "TLS failed";
            } else if (cause instanceof SocketTimeoutException || cause instanceof SQLTimeoutException) {
                return "it did not answer, or no connection was free";
            }
        }
        return "the connection failed";
    }

    private static String code(SQLException failure) {
        String state = state(failure);
        return state.isEmpty() ? "" : " (SQLSTATE " + state + ")";
    }

    /** The SQLSTATE, or what it stands for if a pooler sent it. */
    private static String fault(SQLException failure) {
        String words = coded(failure).map(SQLException::getMessage).orElse("");
        return POOLER_WORDS.entrySet().stream()
                .filter(known -> state(failure).equals(PROTOCOL_VIOLATION) && words.contains(known.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(state(failure));
    }

    private static String state(SQLException failure) {
        return coded(failure).map(SQLException::getSQLState).orElse("");
    }

    /** A pool may wrap the driver's exception in one of its own. */
    private static Optional<SQLException> coded(SQLException failure) {
        SQLException found = null;
        Throwable cause = failure;
        for (int i = 0; i < MOST_CAUSES && cause != null; i++, cause = cause.getCause()) {
            if (cause instanceof SQLException e
                    && e.getSQLState() != null
                    && e.getSQLState().matches("[0-9A-Z]{5}")) {
                // A wrapper that copies the state does not copy the words.
                found = found == null || found.getSQLState().equals(e.getSQLState()) ? e : found;
            }
        }
        return Optional.ofNullable(found);
    }
}
