package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.larch.internal.persistence.Notes;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.journal.Journal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** The contract once more, behind a PgBouncer that gives each transaction another of its server processes. */
class PgBouncerIT extends JournalContractIT {
    private static final Duration SHORT = Duration.ofSeconds(5);

    @TempDir
    Path caches;

    @BeforeEach
    void emptyThePooledSchema() {
        sandbox.sql("DROP SCHEMA IF EXISTS pooled CASCADE; CREATE SCHEMA pooled");
    }

    private static PGSimpleDataSource behind(String database, String more) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(Sandbox.variable("LARCH_TEST_POOLER").replace("/pooled?", "/" + database + "?") + more);
        return source;
    }

    @Override
    protected Journal open(boolean writable) {
        return sandbox.journal(behind("pooled", ""), Sandbox.TIMEOUT);
    }

    @Test
    void replicasWriteAndCompactTogetherAndNameNoStatement() throws SQLException {
        IntStream.range(0, 4).parallel().forEach(replica -> {
            Store<Notes> store =
                    sandbox.store(caches.resolve("cache" + replica), behind("pooled", ""), Sandbox.TIMEOUT);
            for (int i = 0; i < 20; i++) {
                Notes.write(store, "ada", Notes.put(100L * replica + i, "x".repeat(1000 * i)));
            }
            store.compact("ada");
        });

        assertThat(Notes.read(sandbox.store(caches.resolve("last"), behind("pooled", ""), SHORT), "ada"))
                .hasSize(80);
        try (Connection connection = behind("pooled", "&prepareThreshold=0").getConnection()) {
            for (int process = 0; process < 4; process++) {
                assertThat(namedStatements(connection)).isZero();
            }
        }
    }

    @Test
    void aPoolGetsItsConnectionBackAsItWasAndADirectOneKeepsItsNamedStatements() throws SQLException {
        for (boolean pooler : new boolean[] {true, false}) {
            HikariDataSource pool = sandbox.closing(new HikariDataSource());
            pool.setDataSource(pooler ? behind("pooled", "") : sandbox.source());
            pool.setMaximumPoolSize(1);
            Store<Notes> store = sandbox.store(caches.resolve("cache" + pooler), pool, SHORT);
            IntStream.range(0, 10).forEach(i -> Notes.write(store, "ada", Notes.put(i, "note")));

            try (Connection connection = pool.getConnection()) {
                assertThat(connection.unwrap(PGConnection.class).getPrepareThreshold())
                        .isEqualTo(5);
                assertThat(namedStatements(connection) == 0).isEqualTo(pooler);
            }
        }
    }

    private static int namedStatements(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM pg_prepared_statements")) {
            count.next();
            return count.getInt(1);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "pooled, &currentSchema=other, currentSchema",
        "pooled, &password=wrong, refused the login",
        "unknown, '', no database of that name",
        "statements, '', pool_mode"
    })
    void aRefusalIsNamedAndIsNoOutage(String database, String more, String cause) {
        assertThatThrownBy(() -> sandbox.store(caches, behind(database, more), SHORT))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("unavailable");
    }
}
