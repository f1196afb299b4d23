package dev.larch.internal.postgres;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.postgres.Session.Pace;
import dev.larch.internal.postgres.Upload.Erased;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes one space's journal, each time in a transaction that first locks the space's row.
 *
 * <p>When the reply to a commit is lost, the next attempt takes the same lock, which waits for the first to end one way
 * or the other, and then looks for its receipt. If the space was erased meanwhile, the receipt has gone with it, and the
 * change counts as made just before that: making it again could bring back what was erased, or erase what came after.
 *
 * <p>A replica that plans slowly would always find that a quicker one had written first. So after two such conflicts
 * in a row it reserves the space for a moment, and for twice as long after each further one. Other writers wait until it
 * has written or the time is up. Only fairness rests on that, so it needs neither exact clocks nor a release.
 */
final class JournalWrites {
    private static final int CONFLICTS_BEFORE_RESERVING = 2;
    private static final long FIRST_RESERVATION_MILLIS = 50;
    private static final int MOST_DOUBLINGS = 7;
    private static final int ROWS_PER_DELETE = 2000;

    /** The row stands for {@link JournalPosition#NONE}, and is never committed as it is. */
    private static final String CREATE =
            "INSERT INTO larch_spaces (space, operation, length, name) VALUES (?, 0, 0, ?) ON CONFLICT DO NOTHING;";

    private static final String LOCK = """
            SELECT operation, length, created, reserved_by <> ? AND reserved_until > clock_timestamp()
            FROM larch_spaces WHERE space = ? FOR UPDATE""";

    private static final String RESERVE = """
            UPDATE larch_spaces SET reserved_by = ?, reserved_until = clock_timestamp() + ? * interval '1 millisecond'
            WHERE space = ?""";

    private static final String RECEIPT = "SELECT FROM larch_receipts WHERE space = ? AND operation = ?";
    private static final String DELETE_AFTER = "DELETE FROM larch_entries WHERE space = ? AND sequence > ?";
    private static final String DELETE_SPACE =
            "DELETE FROM larch_receipts WHERE space = ?; DELETE FROM larch_spaces WHERE space = ?";

    private static final String IN_DOUBT = " The connection broke during the commit, so the change was made either"
            + " whole or not at all. It is safe to repeat with the same ids.";

    private record Head(JournalPosition end, OffsetDateTime created, boolean reservedByAnother) {
        boolean wasErasedSince(@Nullable Head now) {
            return now == null || !now.created.isEqual(created);
        }
    }

    /** A commit whose reply has not come: the row that it started from, and where it ends the journal. */
    private record Doubt(Head before, JournalPosition end) {}

    private final Database database;
    private final UUID key;
    private final String space;
    private final long writer = JournalPosition.freshId();
    private int conflicts;
    private boolean replanning;

    JournalWrites(Database database, UUID key, String space) {
        this.database = database;
        this.key = key;
        this.space = space;
    }

    /** Notes a read. One follows each conflict; a second shows that the write was given up. */
    void catchingUp() {
        conflicts = replanning ? conflicts : 0;
        replanning = false;
    }

    Optional<JournalPosition> append(
            JournalPosition expected, long operation, List<JournalEntry> entries, boolean erases) {
        Database.Step<JournalPosition> body = session -> new Upload(session, key, expected, operation)
                .write(entries::forEach, erases ? Erased.MORE : Erased.SAME);
        return new Change(expected, operation, Pace.BRISK, body).make();
    }

    Optional<JournalPosition> redact(JournalPosition expected, long operation, Redaction redaction) {
        Database.Step<JournalPosition> body = session -> {
            new RowEdits(session, key).make(redaction);
            return new Upload(session, key, expected, operation)
                    .write(out -> out.accept(redaction.mark()), Erased.NONE);
        };
        return new Change(expected, operation, Pace.BRISK, body).make();
    }

    Optional<JournalPosition> rewrite(JournalPosition expected, Consumer<Consumer<JournalEntry>> author) {
        long operation = JournalPosition.freshId();
        AtomicBoolean authored = new AtomicBoolean();
        Database.Step<JournalPosition> body = session -> {
            if (authored.get()) {
                throw new StorageException(
                        Reason.UNAVAILABLE,
                        "The connection to PostgreSQL broke while a space was being rewritten, so it is as it was."
                                + " Try again.");
            }
            deleteEntries(session, expected);
            authored.set(true);
            return new Upload(session, key, JournalPosition.NONE, operation).write(author, Erased.NONE);
        };
        return new Change(expected, operation, Pace.SLOW, body).make();
    }

    void erase() {
        AtomicReference<@Nullable Head> tried = new AtomicReference<>();
        database.run(session -> {
            session.begin(Pace.BRISK);
            Head head = lock(session, false);
            Head before = tried.getAndSet(head);
            if (head != null && (before == null || !before.wasErasedSince(head))) {
                deleteEntries(session, head.end);
                session.execute(DELETE_SPACE, key, key);
                session.commit();
            }
            return key;
        });
    }

    /** Returns the space's row, or null if it has none. */
    private @Nullable Head lock(Session session, boolean create) throws SQLException {
        Session.Column<Head> head = row -> new Head(
                new JournalPosition(row.getLong(1), row.getLong(2)),
                row.getObject(3, OffsetDateTime.class),
                row.getBoolean(4));
        List<Head> found = create
                ? session.query(CREATE + LOCK, head, key, Utf16.encode(space), writer, key)
                : session.query(LOCK, head, writer, key);
        return found.isEmpty() ? null : found.get(0);
    }

    /** In pieces, so that no statement takes longer than the wait for its reply, however large the space. */
    private void deleteEntries(Session session, JournalPosition end) throws SQLException {
        long kept = end.sequence();
        do {
            kept = Math.max(0, kept - ROWS_PER_DELETE);
            session.execute(DELETE_AFTER, key, kept);
        } while (kept > 0);
    }

    /** One append or rewrite, through all its attempts. */
    private final class Change implements Database.Step<Optional<JournalPosition>> {
        private final JournalPosition expected;
        private final long operation;
        private final Pace pace;
        private final Database.Step<JournalPosition> body;

        private @Nullable Doubt doubt;

        Change(JournalPosition expected, long operation, Pace pace, Database.Step<JournalPosition> body) {
            this.expected = expected;
            this.operation = operation;
            this.pace = pace;
            this.body = body;
        }

        Optional<JournalPosition> make() {
            try {
                Optional<JournalPosition> end = database.run(this);
                conflicts = end.isEmpty() ? conflicts + 1 : 0;
                replanning = end.isEmpty();
                return end;
            } catch (StorageException e) {
                throw doubt == null ? e : new StorageException(e.reason(), e.getMessage() + IN_DOUBT);
            }
        }

        @Override
        public Optional<JournalPosition> run(Session session) throws SQLException {
            session.begin(pace);
            Head head = lock(session, expected.equals(JournalPosition.NONE));
            if (doubt != null && arrived(session, doubt.before, head)) {
                return Optional.of(doubt.end);
            }
            doubt = null;
            if (head == null) {
                return Optional.empty();
            }
            if (head.reservedByAnother) {
                throw Faults.busy();
            }
            if (!head.end.equals(expected)) {
                reserveIfLosing(session);
                return Optional.empty();
            }
            JournalPosition end = body.run(session);
            doubt = new Doubt(head, end);
            try {
                session.commit();
            } catch (SQLException e) {
                doubt = Faults.isAboutStatementName(e) ? null : doubt;
                throw e;
            }
            return Optional.of(end);
        }

        /** A space's first commit makes its row, so there another row or none says nothing. */
        private boolean arrived(Session session, Head before, @Nullable Head now) throws SQLException {
            return (!expected.equals(JournalPosition.NONE) && before.wasErasedSince(now))
                    || !session.query(RECEIPT, row -> true, key, operation).isEmpty();
        }

        private void reserveIfLosing(Session session) throws SQLException {
            int doublings = conflicts + 1 - CONFLICTS_BEFORE_RESERVING;
            if (doublings >= 0) {
                session.execute(RESERVE, writer, FIRST_RESERVATION_MILLIS << Math.min(doublings, MOST_DOUBLINGS), key);
                session.commit();
            }
        }
    }
}
