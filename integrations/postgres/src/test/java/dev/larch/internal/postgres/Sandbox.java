package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.persistence.Notes;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.Stores;
import dev.larch.internal.persistence.replica.ReplicaStore;
import dev.larch.internal.persistence.replica.SharedJournal;
import dev.larch.internal.persistence.replica.SharedJournals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.sql.DataSource;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.postgresql.ds.PGSimpleDataSource;

/** A test's own schema on the server that {@code .ci/postgres} starts. It closes what the test opened. */
final class Sandbox implements BeforeEachCallback, AfterTestExecutionCallback {
    static final Duration TIMEOUT = Duration.ofSeconds(20);
    static final StoreOptions WRITING = new StoreOptions(true, false, true, Duration.ofHours(1), Long.MAX_VALUE);
    static final StoreOptions READING = new StoreOptions(true, true, true, Duration.ofHours(1), Long.MAX_VALUE);

    final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();

    @Override
    public void beforeEach(ExtensionContext context) {
        sql("CREATE SCHEMA " + schema);
    }

    @Override
    public void afterTestExecution(ExtensionContext context) throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    static String variable(String name) {
        String value = System.getenv(name);
        assertThat(value)
                .as("%s is set by .ci/postgres, which runs this test", name)
                .isNotNull();
        return value;
    }

    String url() {
        return variable("LARCH_TEST_DATABASE") + "&sslmode=disable&currentSchema=" + schema;
    }

    PGSimpleDataSource source() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(url());
        return source;
    }

    <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    Proxy proxy() {
        return closing(new Proxy(source()));
    }

    SharedJournals journals(DataSource source, Duration timeout) {
        return closing(new PostgresProvider().connect(source, timeout, WRITING));
    }

    /** Another replica's handle on the one space that tests of the journal use. */
    SharedJournal journal(DataSource source, Duration timeout) {
        return journals(source, timeout).journal(new UUID(1, 2), "ada");
    }

    SharedJournal journal() {
        return journal(source(), TIMEOUT);
    }

    ReplicaStore<Notes> store(Path cache) {
        return store(cache, WRITING, new Notes.Factory());
    }

    ReplicaStore<Notes> store(Path cache, StoreOptions options, Notes.Factory factory) {
        return closing((ReplicaStore<Notes>) Stores.shared(source(), TIMEOUT, cache, options, factory));
    }

    ReplicaStore<Notes> store(Path cache, DataSource source, Duration timeout) {
        return closing((ReplicaStore<Notes>) Stores.shared(source, timeout, cache, WRITING, new Notes.Factory()));
    }

    /** Runs statements, and returns the first column of the first one's rows. */
    List<String> sql(String sql) {
        try (Connection connection = source().getConnection();
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            while (rows != null && rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean rowsHold(String text) {
        return !sql("SELECT 1 FROM larch_entries WHERE position('" + text + "'::bytea IN body) > 0")
                .isEmpty();
    }

    /** Tells the server to {@code crash} or to {@code start}. */
    void server(String command) {
        try {
            Process process = new ProcessBuilder(variable("LARCH_TEST_SERVER"), command)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            assertThat(process.onExit().join().exitValue()).as(command).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
