package dev.larch.internal.postgres;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.Journal.Replay;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.replica.SharedJournal.Inspector;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Reads one space's journal. A replica that is at most a page behind needs one statement. Any other reads all its pages
 * from one snapshot, so a compaction that commits meanwhile neither disturbs it nor waits for it.
 */
final class JournalReads {
    private static final int PAGE_ROWS = 512;
    private static final int PAGE_BYTES = 4 << 20;

    private static final String END = "SELECT operation, length FROM larch_spaces WHERE space = ?";

    /** Shown the bounds themselves, the planner prefers a plan made for them, which costs more than the read. */
    private static final String PAGE = """
            SELECT head.operation, head.length, e.sequence, e.previous, e.operation, e.checksum, e.type, e.body
            FROM larch_spaces head LEFT JOIN (
                SELECT *, sum(octet_length(body)) OVER (ORDER BY sequence) - octet_length(body) AS bytes_before
                FROM larch_entries WHERE space = ? AND sequence > (SELECT ?) AND sequence <= (SELECT ?)
            ) e ON e.bytes_before < ? AND e.sequence <= head.length
            WHERE head.space = ? ORDER BY e.sequence""";

    /** Where the journal ends, and the first rows after some sequence number, as of one moment. */
    private record Page(JournalPosition end, List<Row> rows) {
        boolean continues(JournalPosition place) {
            if (rows.isEmpty()) {
                return place.equals(end) || (place.equals(JournalPosition.NONE) && end.sequence() == 0);
            }
            return rows.get(0).follows(place);
        }

        boolean isLast() {
            return rows.isEmpty() || rows.get(rows.size() - 1).sequence() == end.sequence();
        }
    }

    private final Database database;
    private final Schema schema;
    private final UUID key;

    JournalReads(Database database, Schema schema, UUID key) {
        this.database = database;
        this.schema = schema;
        this.key = key;
    }

    JournalPosition end() {
        if (!schema.exists()) {
            return JournalPosition.NONE;
        }
        List<JournalPosition> end = database.run(session -> session.query(END, JournalReads::end, key));
        return end.isEmpty() ? JournalPosition.NONE : end.get(0);
    }

    JournalPosition after(JournalPosition from, Replay replay) {
        Page page = schema.exists()
                ? database.run(session -> page(session, from.sequence()))
                : new Page(JournalPosition.NONE, List.of());
        Cursor cursor = new Cursor(from, replay);
        if (page.continues(from) && page.isLast()) {
            cursor.take(page);
            return page.end;
        }
        if (page.end.equals(JournalPosition.NONE)) {
            replay.restart();
            return JournalPosition.NONE;
        }
        return database.run(cursor::readToEnd);
    }

    /** Shows what is there without stopping at a fault. A lost connection ends it, since it cannot start again. */
    JournalPosition inspect(Inspector inspector) {
        return schema.exists() ? database.run(new Inspection(inspector)) : JournalPosition.NONE;
    }

    private Page page(Session session, long after) throws SQLException {
        List<Row> rows = new ArrayList<>();
        List<JournalPosition> end = session.query(
                PAGE,
                row -> {
                    byte[] body = row.getBytes(8);
                    if (body != null) {
                        JournalEntry entry = new JournalEntry(row.getInt(7), body);
                        rows.add(new Row(row.getLong(3), row.getLong(4), row.getLong(5), row.getInt(6), entry));
                    }
                    return end(row);
                },
                key,
                after,
                after + PAGE_ROWS,
                PAGE_BYTES,
                key);
        return new Page(end.isEmpty() ? JournalPosition.NONE : end.get(0), rows);
    }

    private static JournalPosition end(ResultSet row) throws SQLException {
        return new JournalPosition(row.getLong(1), row.getLong(2));
    }

    private static StorageException cutShort() {
        return new StorageException(
                Reason.UNAVAILABLE, "The connection to PostgreSQL broke while a space was being read. Try again.");
    }

    /** How far a replay has got. After a lost connection it goes on from there. */
    private final class Cursor {
        private final Replay replay;
        private JournalPosition place;
        private boolean begun;

        Cursor(JournalPosition from, Replay replay) {
            this.place = from;
            this.replay = replay;
        }

        JournalPosition readToEnd(Session session) throws SQLException {
            session.beginSnapshot();
            Page page = page(session, place.sequence());
            if (!page.continues(place) && !place.equals(JournalPosition.NONE)) {
                if (begun) {
                    throw cutShort();
                }
                replay.restart();
                place = JournalPosition.NONE;
                page = page(session, 0);
            }
            while (true) {
                take(page);
                if (page.isLast()) {
                    return page.end;
                }
                page = page(session, place.sequence());
            }
        }

        void take(Page page) {
            for (Row row : page.rows) {
                if (!row.follows(place) || !row.isIntact()) {
                    throw damaged(place.sequence() + 1);
                }
                begun = true;
                replay.accept(row.entry());
                place = row.end();
            }
            if (page.isLast() && page.end.sequence() > 0 && !place.equals(page.end)) {
                throw damaged(Math.min(place.sequence() + 1, page.end.sequence()));
            }
        }

        private StorageException damaged(long sequence) {
            return new StorageException(
                    Reason.DAMAGED,
                    entry(sequence) + " is missing or was changed. Restore a backup, or run repair on the space to"
                            + " save everything else.");
        }
    }

    private String entry(long sequence) {
        return "Entry " + sequence + " of space " + key + " in larch_entries";
    }

    private final class Inspection implements Database.Step<JournalPosition> {
        private final Inspector inspector;
        private JournalPosition place = JournalPosition.NONE;
        private boolean placeIsSound = true;

        Inspection(Inspector inspector) {
            this.inspector = inspector;
        }

        @Override
        public JournalPosition run(Session session) throws SQLException {
            if (!place.equals(JournalPosition.NONE)) {
                throw cutShort();
            }
            session.beginSnapshot();
            Page page;
            long after = 0;
            do {
                page = page(session, after);
                page.rows.forEach(this::show);
                after = page.rows.isEmpty() ? after + PAGE_ROWS : place.sequence();
            } while (after < page.end.sequence());
            if (place.sequence() < page.end.sequence()) {
                missingUpTo(page.end.sequence());
            } else if (place.sequence() > 0 && placeIsSound && !place.equals(page.end)) {
                inspector.faults().accept(entry(place.sequence()) + " is not the last that larch_spaces names");
            }
            return page.end;
        }

        private void show(Row row) {
            boolean intact = row.isIntact();
            if (row.sequence() > place.sequence() + 1) {
                missingUpTo(row.sequence() - 1);
            } else if (intact && placeIsSound && !row.follows(place)) {
                inspector.faults().accept(entry(row.sequence()) + " does not follow the one before");
            }
            if (!intact) {
                inspector.faults().accept(entry(row.sequence()) + " does not match its checksum");
            }
            (intact ? inspector.sound() : inspector.damaged()).accept(row.entry());
            place = row.end();
            placeIsSound = intact;
        }

        private void missingUpTo(long last) {
            long first = place.sequence() + 1;
            inspector
                    .faults()
                    .accept(entry(first) + " is missing" + (last > first ? ", as are all up to " + last : ""));
        }
    }
}
