package dev.larch.bench.replicas;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** A schema and a directory of the benchmark's own, both deleted afterwards. */
final class Workspace implements AutoCloseable {
    private final String schema = "larch_bench_" + UUID.randomUUID().toString().replace("-", "");
    private final PGSimpleDataSource source = new PGSimpleDataSource();
    private final Connection connection;
    private final Path root;

    Workspace(String url) throws SQLException, IOException {
        source.setUrl(url);
        source.setCurrentSchema(schema);
        source.setSocketFactory(CountingSockets.class.getName());
        connection = source.getConnection();
        ask("CREATE SCHEMA " + schema);
        root = Files.createTempDirectory("larch-replicas");
    }

    DataSource database() {
        return source;
    }

    Path directory(String name) {
        return root.resolve(name);
    }

    /** Runs a statement, and returns its first value if it has one. */
    String ask(String sql) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            ResultSet rows = statement.execute() ? statement.getResultSet() : null;
            return rows != null && rows.next() ? rows.getString(1) : "";
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Tables, indexes and TOAST. */
    long tableBytes() {
        return Long.parseLong(ask("SELECT sum(pg_total_relation_size(oid)) FROM pg_class"
                + " WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"));
    }

    /** All the log that the server has written. */
    long walBytes() {
        return Long.parseLong(ask("SELECT pg_current_wal_insert_lsn() - '0/0'"));
    }

    long fileBytes(String name) {
        return walk(directory(name)).stream()
                .filter(Files::isRegularFile)
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static List<Path> walk(Path directory) {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.sorted(Comparator.reverseOrder()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws SQLException, IOException {
        try (connection) {
            ask("DROP SCHEMA " + schema + " CASCADE");
        }
        for (Path file : walk(root)) {
            Files.delete(file);
        }
    }
}
