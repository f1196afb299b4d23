package dev.larch.internal.postgres;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Inserts one operation's entries, many to a statement, in a transaction that has the space's row locked. */
final class Upload {
    private static final int MOST_ROWS = 1000;
    private static final int MOST_BYTES = 4 << 20;

    /** Less than this fits a socket's buffer, so sending it cannot block. */
    private static final int SMALL_BYTES = 8 << 10;

    /** An author that is slow between entries still sends something this often, so the server keeps waiting. */
    private static final long LONGEST_SILENCE_NANOS = 1_000_000_000L;

    private static final String ENTRIES = """
            INSERT INTO larch_entries (space, operation, sequence, previous, checksum, type, body)
            SELECT ?, ?, * FROM unnest(?::bigint[], ?::bigint[], ?::integer[], ?::integer[], ?::bytea[]);
            """;

    private static final String HEAD = """
            UPDATE larch_spaces SET operation = ?, length = ?, reserved_by = NULL, reserved_until = NULL,
                unpurged_since = CASE WHEN ? THEN coalesce(unpurged_since, now()) WHEN ? THEN unpurged_since END
            WHERE space = ?;
            DELETE FROM larch_receipts WHERE space = ? AND written < now() - interval '1 hour';
            INSERT INTO larch_receipts (space, written, operation) VALUES (?, clock_timestamp(), ?)""";

    /** What becomes of the erased bytes that the journal holds. */
    enum Erased {
        MORE,
        SAME,
        NONE
    }

    private final Session session;
    private final UUID key;
    private final long operation;
    private final List<Row> rows = new ArrayList<>();
    private JournalPosition place;
    private long bytes;
    private long sentAt = System.nanoTime();

    /** Starts after a place, which is {@link JournalPosition#NONE} for a journal that has no rows. */
    Upload(Session session, UUID key, JournalPosition place, long operation) {
        this.session = session;
        this.key = key;
        this.place = place;
        this.operation = operation;
    }

    /** Carries a failure of the database through the author's code. */
    private static final class Failed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final SQLException failure;

        Failed(SQLException failure) {
            super("PostgreSQL failed while a journal was being written", null, false, false);
            this.failure = failure;
        }
    }

    /** Sends the author's entries, moves the journal's end behind them, and returns that end. */
    JournalPosition write(Consumer<Consumer<JournalEntry>> author, Erased erased) throws SQLException {
        try {
            author.accept(this::add);
        } catch (Failed e) {
            throw e.failure;
        }
        send(
                ENTRIES + HEAD,
                operation,
                place.sequence(),
                erased == Erased.MORE,
                erased == Erased.SAME,
                key,
                key,
                key,
                operation);
        return new JournalPosition(operation, place.sequence());
    }

    private void add(JournalEntry entry) {
        if (rows.size() == MOST_ROWS || bytes >= MOST_BYTES || System.nanoTime() - sentAt > LONGEST_SILENCE_NANOS) {
            try {
                send(ENTRIES);
            } catch (SQLException e) {
                throw new Failed(e);
            }
        }
        Row row = Row.after(place, operation, entry);
        rows.add(row);
        place = row.end();
        bytes += entry.body().length + 4L * Long.BYTES;
    }

    private void send(String sql, Object... more) throws SQLException {
        List<Object> parameters = new ArrayList<>(List.of(key, operation));
        parameters.add(rows.stream().mapToLong(Row::sequence).toArray());
        parameters.add(rows.stream().mapToLong(Row::previous).toArray());
        parameters.add(rows.stream().mapToInt(Row::checksum).toArray());
        parameters.add(rows.stream().mapToInt(row -> row.entry().type()).toArray());
        parameters.add(rows.stream().map(row -> row.entry().body()).toArray(byte[][]::new));
        parameters.addAll(List.of(more));
        if (bytes < SMALL_BYTES) {
            session.execute(sql, parameters.toArray());
        } else {
            session.upload(sql, parameters.toArray());
        }
        rows.clear();
        bytes = 0;
        sentAt = System.nanoTime();
    }
}
