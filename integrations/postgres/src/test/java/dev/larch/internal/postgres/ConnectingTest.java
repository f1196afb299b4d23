package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.Notes;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.Stores;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

/** What can go wrong before there is a connection, which needs no server to show. */
class ConnectingTest {
    private static final String URL = "jdbc:postgresql://db/larch?password=hunter2";
    private static final StoreOptions OPTIONS = new StoreOptions(true, false, false, Duration.ofMinutes(1), 1);

    @TempDir
    Path cache;

    private final AtomicInteger attempts = new AtomicInteger();

    private Store<Notes> open(DataSource source) {
        return Stores.shared(source, Duration.ofMillis(200), cache, OPTIONS, new Notes.Factory());
    }

    private DataSource failingWith(Exception failure) {
        return new PGSimpleDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                attempts.incrementAndGet();
                if (failure instanceof SQLException checked) {
                    throw checked;
                }
                throw (RuntimeException) failure;
            }
        };
    }

    @Test
    void noFailureOfADataSourceIsQuotedOrChained() {
        for (Exception failure : List.of(
                new SQLException(URL, "08001", new ConnectException(URL)),
                new SQLException(URL, "XX000"),
                new SQLException(URL, URL),
                new IllegalArgumentException(URL))) {
            assertThatThrownBy(() -> open(failingWith(failure)))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("PostgreSQL")
                    .hasMessageNotContaining("hunter2")
                    .hasNoCause()
                    .hasNoSuppressedExceptions();
        }
    }

    @Test
    void aRefusedLoginIsNotTriedAgainEvenIfAPoolWrapsIt() {
        Exception wrapped = new IllegalStateException(new SQLException(URL, "28P01"));
        assertThatThrownBy(() -> open(failingWith(wrapped))).hasMessageContaining("refused the login");
        assertThat(attempts).hasValue(1);
    }

    @Test
    void aServerThatAcceptsAndSaysNothingTimesOut() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            PGSimpleDataSource source = new PGSimpleDataSource();
            source.setServerNames(new String[] {silent.getInetAddress().getHostAddress()});
            source.setPortNumbers(new int[] {silent.getLocalPort()});
            source.setSslMode("disable");
            assertThatThrownBy(() -> open(source)).hasMessageContainingAll("unavailable for 200 ms", "did not answer");
        }
    }

    @Test
    void anEmbeddedStoreOrAnotherDirectoryIsNeverTakenForACache() throws IOException {
        DataSource unused = failingWith(new SQLException());
        Path letter = Files.writeString(cache.resolve("letter.txt"), "mine");
        assertThatThrownBy(() -> open(unused)).hasMessageContaining("holds other files");

        Files.delete(letter);
        try (Store<Notes> embedded = Stores.open(cache, OPTIONS, new Notes.Factory())) {
            embedded.label("mine");
        }
        assertThatThrownBy(() -> open(unused)).hasMessageContaining("it is an embedded store");
        assertThat(attempts).hasValue(0);
    }
}
