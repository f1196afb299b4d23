package dev.larch.internal.postgres;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.replica.SharedJournal;
import dev.larch.internal.persistence.replica.SharedJournals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The journals in one schema of a database, and the few questions that concern more than one of them. */
final class PostgresJournals implements SharedJournals {
    private static final int SPACES_PER_QUERY = 1000;

    /** Keeps a timestamp's arithmetic within range. */
    private static final Duration LONGEST_AGE = Duration.ofDays(36_500);

    private static final String NAMES =
            "SELECT space, name FROM larch_spaces WHERE space > ? ORDER BY space LIMIT " + SPACES_PER_QUERY;

    private static final String UNPURGED = """
            SELECT name FROM larch_spaces WHERE unpurged_since <= now() - ? * interval '1 millisecond'
            ORDER BY unpurged_since LIMIT 100""";

    /**
     * Subqueries and not joins, so that the plan is a look-up for each space whatever the statistics say. An even
     * operation is a purge.
     */
    private static final String SOUND_COPIES = """
            SELECT copy.space FROM unnest(?::uuid[], ?::bigint[], ?::bigint[]) AS copy (space, operation, sequence)
            WHERE (
                SELECT NOT (? AND (head.unpurged_since IS NOT NULL OR (
                    SELECT true FROM larch_entries
                    WHERE space = copy.space AND sequence > copy.sequence AND operation % 2 = 0 LIMIT 1
                ) IS NOT NULL)) AND copy.operation = CASE
                    WHEN head.length = copy.sequence THEN head.operation
                    ELSE (SELECT previous FROM larch_entries WHERE space = copy.space AND sequence = copy.sequence + 1)
                END
                FROM larch_spaces head WHERE head.space = copy.space)""";

    private static final String SET_LABEL =
            "UPDATE larch_store SET label = ? WHERE space = ? AND label IN (?, ?) RETURNING version";

    private final Database database;
    private final Schema schema;
    private volatile @Nullable String labelSeen;

    PostgresJournals(Database database, Schema schema) {
        this.database = database;
        this.schema = schema;
    }

    @Override
    public SharedJournal journal(UUID key, String space) {
        return new PostgresJournal(new JournalReads(database, schema, key), new JournalWrites(database, key, space));
    }

    @Override
    public List<String> spaces() {
        List<String> names = new ArrayList<>();
        UUID last = Schema.STORE;
        for (boolean more = schema.exists(); more; ) {
            UUID after = last;
            List<Map.Entry<UUID, String>> page = database.run(session -> session.query(
                    NAMES, row -> Map.entry(row.getObject(1, UUID.class), Utf16.decode(row.getBytes(2))), after));
            for (Map.Entry<UUID, String> space : page) {
                last = space.getKey();
                names.add(space.getValue());
            }
            more = page.size() == SPACES_PER_QUERY;
        }
        return names;
    }

    @Override
    public List<String> unpurged(Duration age) {
        long millis = (age.compareTo(LONGEST_AGE) < 0 ? age : LONGEST_AGE).toMillis();
        return database.run(session -> session.query(UNPURGED, row -> Utf16.decode(row.getBytes(1)), millis));
    }

    @Override
    public Set<UUID> outdated(Map<UUID, JournalPosition> copies, boolean orUnpurged) {
        Set<UUID> outdated = new HashSet<>(copies.keySet());
        List<Map.Entry<UUID, JournalPosition>> placed = copies.entrySet().stream()
                .filter(copy -> !copy.getValue().equals(JournalPosition.NONE))
                .toList();
        for (int from = 0; from < placed.size() && schema.exists(); from += SPACES_PER_QUERY) {
            int to = Math.min(placed.size(), from + SPACES_PER_QUERY);
            sound(placed.subList(from, to), orUnpurged).forEach(outdated::remove);
        }
        return outdated;
    }

    private List<UUID> sound(List<Map.Entry<UUID, JournalPosition>> copies, boolean mustBePurged) {
        Object[] parameters = {
            copies.stream().map(copy -> copy.getKey().toString()).toArray(String[]::new),
            copies.stream().mapToLong(copy -> copy.getValue().identity()).toArray(),
            copies.stream().mapToLong(copy -> copy.getValue().sequence()).toArray(),
            mustBePurged
        };
        return database.run(session -> session.query(SOUND_COPIES, row -> row.getObject(1, UUID.class), parameters));
    }

    @Override
    public <T> T asOneCall(Supplier<T> steps) {
        return database.asOneCall(steps);
    }

    @Override
    public String label() {
        List<byte[]> found = schema.exists()
                ? database.run(session -> session.query(
                        "SELECT label FROM larch_store WHERE space = ?", row -> row.getBytes(1), Schema.STORE))
                : List.of();
        String label = found.isEmpty() ? "" : Utf16.decode(found.get(0));
        labelSeen = label;
        return label;
    }

    @Override
    public void label(String label) {
        String seen = labelSeen;
        byte[] before = Utf16.encode(seen != null ? seen : label());
        byte[] after = Utf16.encode(label);
        boolean set = database.run(session -> {
            session.begin(Session.Pace.BRISK);
            List<Boolean> changed = session.query(SET_LABEL, row -> true, after, Schema.STORE, before, after);
            session.commit();
            return !changed.isEmpty();
        });
        if (!set) {
            throw new StorageException(
                    Reason.LOCKED,
                    "Another replica has just set this store up for another embedder. Give all replicas the same one.");
        }
        labelSeen = label;
    }

    @Override
    public void close() {
        database.close();
    }
}
