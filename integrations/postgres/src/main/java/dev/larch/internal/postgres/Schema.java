package dev.larch.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** Larch's tables: makes them on the first start, and refuses those of another version. */
final class Schema {
    static final int VERSION = 1;

    /** The key of the row in {@code larch_store}. */
    static final UUID STORE = new UUID(0, 0);

    /** "LARCH" in ASCII. Two transactions that both run CREATE TABLE collide, even with IF NOT EXISTS. */
    private static final long CREATION_LOCK = 0x4C41524348L;

    /** A query and not to_regclass, whose cache would miss a table made while this transaction waited for the lock. */
    private static final String EXISTS =
            "SELECT FROM pg_catalog.pg_class WHERE relname = 'larch_store' AND pg_table_is_visible(oid)";

    private final Database database;
    private volatile boolean found;

    private Schema(Database database) {
        this.database = database;
    }

    /** Verifies the tables, and makes them if they are missing and the store may be written to. */
    static Schema open(Database database, boolean readOnly) {
        Schema schema = new Schema(database);
        schema.found = database.run(session -> {
            requirePrimary(session, readOnly);
            session.lookForPooler();
            return verify(session) || (!readOnly && create(session));
        });
        return schema;
    }

    /** Whether the tables are there. They can be missing only for a reader that started before the first writer. */
    boolean exists() {
        if (!found && database.run(Schema::verify)) {
            found = true;
        }
        return found;
    }

    private static void requirePrimary(Session session, boolean readOnly) throws SQLException {
        if (!session.product().equals("PostgreSQL")) {
            throw new StorageException(
                    Reason.NOT_A_STORE,
                    "The DataSource leads to " + session.product() + ", but Larch needs PostgreSQL.");
        }
        if (!readOnly
                && !session.query("SELECT WHERE pg_is_in_recovery()", row -> true)
                        .isEmpty()) {
            throw new StorageException(
                    Reason.READ_ONLY, "The DataSource leads to a standby. Connect to PostgreSQL's primary.");
        }
    }

    private static boolean verify(Session session) throws SQLException {
        if (session.query(EXISTS, row -> true).isEmpty()) {
            return false;
        }
        List<Integer> version =
                session.query("SELECT version FROM larch_store WHERE space = ?", row -> row.getInt(1), STORE);
        if (version.isEmpty()) {
            throw new StorageException(
                    Reason.DAMAGED, "The table larch_store has lost its row. Restore it from a backup.");
        }
        if (version.get(0) != VERSION) {
            throw new StorageException(
                    Reason.NEWER_FORMAT,
                    "The tables in PostgreSQL have version " + version.get(0) + ", but this Larch reads version "
                            + VERSION + ". They were left untouched. Use a newer Larch.");
        }
        return true;
    }

    private static boolean create(Session session) throws SQLException {
        session.begin(Session.Pace.BRISK);
        session.execute("SELECT pg_advisory_xact_lock(?)", CREATION_LOCK);
        if (!verify(session)) {
            session.execute(script());
            session.commit();
        }
        return true;
    }

    static String script() {
        try (InputStream in = requireNonNull(Schema.class.getResourceAsStream("schema.sql"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
