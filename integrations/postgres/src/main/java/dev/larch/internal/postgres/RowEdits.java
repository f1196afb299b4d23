package dev.larch.internal.postgres;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Edits rows where they stand, in a transaction that has the space's row locked. */
record RowEdits(Session session, UUID key) {
    /** Few, since a row may hold a large payload. */
    private static final int ROWS_AT_ONCE = 32;

    private static final String READ = """
            SELECT sequence, previous, operation, checksum, type, body FROM larch_entries
            WHERE space = ? AND sequence = ANY (?::bigint[])""";

    /** The list comes twice, so that the plan is a look-up for each row whatever the statistics say. */
    private static final String WRITE = """
            UPDATE larch_entries e SET checksum = edited.checksum, type = edited.type, body = edited.body
            FROM unnest(?::bigint[], ?::integer[], ?::integer[], ?::bytea[]) AS edited (sequence, checksum, type, body)
            WHERE e.space = ? AND e.sequence = ANY (?::bigint[]) AND e.sequence = edited.sequence""";

    void make(Redaction redaction) throws SQLException {
        long[] all = redaction.sequences();
        for (int from = 0; from < all.length; from += ROWS_AT_ONCE) {
            List<Row> rows = read(Arrays.copyOfRange(all, from, Math.min(all.length, from + ROWS_AT_ONCE)));
            write(rows.stream()
                    .map(row -> Row.after(
                            new JournalPosition(row.previous(), row.sequence() - 1),
                            row.operation(),
                            redaction.editor().edit(row.sequence(), row.entry())))
                    .toList());
        }
    }

    private List<Row> read(long[] sequences) throws SQLException {
        List<Row> rows = session.query(
                READ,
                row -> new Row(
                        row.getLong(1),
                        row.getLong(2),
                        row.getLong(3),
                        row.getInt(4),
                        new JournalEntry(row.getInt(5), row.getBytes(6))),
                key,
                sequences);
        if (rows.size() < sequences.length || !rows.stream().allMatch(Row::isIntact)) {
            throw new StorageException(
                    Reason.DAMAGED, "An entry of space " + key + " in larch_entries is missing or was changed.");
        }
        return rows;
    }

    private void write(List<Row> rows) throws SQLException {
        long[] sequences = rows.stream().mapToLong(Row::sequence).toArray();
        session.upload(
                WRITE,
                sequences,
                rows.stream().mapToInt(Row::checksum).toArray(),
                rows.stream().mapToInt(row -> row.entry().type()).toArray(),
                rows.stream().map(row -> row.entry().body()).toArray(byte[][]::new),
                key,
                sequences);
    }
}
