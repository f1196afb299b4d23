package dev.larch.internal.postgres;

import static dev.larch.internal.persistence.journal.JournalContract.append;
import static dev.larch.internal.persistence.journal.JournalContract.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.larch.internal.persistence.Notes;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalContract.Seen;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Lost messages, a silent network and a server that is down. A call that hangs fails by the class's limit. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OutageIT {
    private static final Duration SHORT = Duration.ofSeconds(2);

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @TempDir
    Path cache;

    private List<String> entries() {
        return Seen.after(sandbox.journal(), JournalPosition.NONE).entries;
    }

    private static void assertUnavailable(ThrowingCallable call, String cause) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StorageException.class,
                        e -> assertThat(e.reason()).isEqualTo(StorageException.Reason.UNAVAILABLE))
                .hasMessageContainingAll("PostgreSQL has been unavailable for 2 s", cause);
    }

    @Test
    void aCommitWhoseReplyIsLostIsAcknowledgedAndThereOnce() {
        Proxy proxy = sandbox.proxy();
        Journal journal = sandbox.journal(proxy.source, Sandbox.TIMEOUT);

        proxy.loseReply("COMMIT", () -> {});
        JournalPosition first = append(journal, JournalPosition.NONE, "a");
        proxy.loseReply("COMMIT", () -> {});
        JournalPosition second = append(journal, first, "b", "c");
        assertThat(entries()).containsExactly("1:a", "1:b", "1:c");
        proxy.loseReply("COMMIT", () -> {});
        JournalPosition third =
                journal.rewrite(second, out -> out.accept(entry(1, "z"))).orElseThrow();

        assertThat(Seen.after(journal, third).restarts).isZero();
        assertThat(entries()).containsExactly("1:z");
        assertThat(proxy.connections()).isEqualTo(4);
    }

    @Test
    void aCommitIsRecognisedEvenIfTheJournalWasCompactedBeforeItsWriterAsked() {
        Proxy proxy = sandbox.proxy();
        Store<Notes> writer = sandbox.store(cache.resolve("a"), proxy.source, Sandbox.TIMEOUT);
        Store<Notes> other = sandbox.store(cache.resolve("b"));

        proxy.loseReply("COMMIT", () -> {
            Notes.write(other, "ada", Notes.put(1, "newer"));
            other.compact("ada");
        });
        Notes.write(writer, "ada", Notes.put(1, "older"));

        assertThat(proxy.hasSprung()).isTrue();
        assertThat(Notes.read(writer, "ada").values()).containsExactly("newer");
    }

    @Test
    void aLostReplyNeitherBringsBackWhatWasErasedNorErasesWhatCameAfter() {
        Proxy proxy = sandbox.proxy();
        Store<Notes> unlucky = sandbox.store(cache.resolve("a"), proxy.source, Sandbox.TIMEOUT);
        Store<Notes> other = sandbox.store(cache.resolve("b"));
        Notes.write(other, "ada", Notes.put(1, "first"));

        proxy.loseReply("COMMIT", () -> other.erase("ada"));
        Notes.write(unlucky, "ada", Notes.put(2, "erased"));
        assertThat(Notes.read(unlucky, "ada")).isEmpty();

        Notes.write(other, "ada", Notes.put(3, "erased too"));
        proxy.loseReply("COMMIT", () -> Notes.write(other, "ada", Notes.put(4, "after")));
        unlucky.erase("ada");
        assertThat(Notes.read(unlucky, "ada").values()).containsExactly("after");
    }

    @Test
    void aCommitThatNeverArrivesIsMadeAgainOnceTheServerHasDroppedItsLock() {
        Proxy proxy = sandbox.proxy();
        Journal journal = sandbox.journal(proxy.source, SHORT);

        proxy.loseRequestAfter("UPDATE");
        append(journal, JournalPosition.NONE, "a");

        assertThat(proxy.connections()).isGreaterThan(1);
        assertThat(entries()).containsExactly("1:a");
    }

    @Test
    void aCommitWhoseFateCannotBeLearnedSaysSoAndTheNextReadShowsIt() {
        Proxy proxy = sandbox.proxy();
        Store<Notes> store = sandbox.store(cache, proxy.source, SHORT);

        proxy.loseReply("COMMIT", proxy::freeze);
        assertUnavailable(() -> Notes.write(store, "ada", Notes.put(1, "a")), "whole or not at all");
        proxy.thaw();

        assertThat(Notes.read(store, "ada").values()).containsExactly("a");
    }

    @Test
    void aRewriteThatLosesItsConnectionChangesNothing() {
        Proxy proxy = sandbox.proxy();
        Store<Notes> store = sandbox.store(cache, proxy.source, Sandbox.TIMEOUT);
        Notes.write(store, "ada", Notes.put(1, "a"));

        proxy.loseReply("UPDATE", () -> {});
        assertThatThrownBy(() -> store.compact("ada")).hasMessageContaining("it is as it was");

        store.compact("ada");
        assertThat(Notes.read(store, "ada").values()).containsExactly("a");
    }

    @Test
    void aLargeWriteIntoASilentNetworkTimesOut() {
        Proxy proxy = sandbox.proxy();
        Journal journal = sandbox.journal(proxy.source, SHORT);

        proxy.freezeAfter("INSERT");
        assertUnavailable(() -> append(journal, JournalPosition.NONE, "x".repeat(32 << 20)), "did not answer");
        proxy.thaw();

        append(journal, JournalPosition.NONE, "a");
        assertThat(entries()).containsExactly("1:a");
    }

    @Test
    void callsThatQueueBehindOneThatTimesOutFailWithIt() {
        Proxy proxy = sandbox.proxy();
        Store<Notes> store = sandbox.store(cache, proxy.source, SHORT);
        Notes.write(store, "ada", Notes.put(1, "a"));

        proxy.freeze();
        // One after the other, these would take longer than the class's limit.
        List<CompletableFuture<Void>> calls = IntStream.range(0, 40)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> assertUnavailable(() -> Notes.write(store, "ada", Notes.put(2, "b")), "did not answer"),
                        call -> new Thread(call).start()))
                .toList();
        calls.forEach(CompletableFuture::join);
        proxy.thaw();

        assertThat(Notes.read(store, "ada").values()).containsExactly("a");
    }

    @Test
    void callsFailWhileTheServerIsDownAndWorkWhenItIsBack() {
        HikariDataSource pool = sandbox.closing(new HikariDataSource());
        pool.setJdbcUrl(sandbox.url());
        pool.setMaximumPoolSize(2);
        Store<Notes> plain = sandbox.store(cache.resolve("plain"), sandbox.source(), SHORT);
        Store<Notes> pooled = sandbox.store(cache.resolve("pooled"), pool, SHORT);
        Notes.write(pooled, "ada", Notes.put(1, "a"));
        Notes.read(plain, "ada");

        sandbox.server("crash");
        try {
            assertUnavailable(() -> Notes.read(plain, "ada"), "refused the connection");
            assertUnavailable(() -> Notes.write(pooled, "ada", Notes.put(2, "b")), "");
        } finally {
            sandbox.server("start");
        }

        Notes.write(plain, "ada", Notes.put(3, "c"));
        // The pool itself waits up to five seconds before it tries again.
        Disks.eventually(
                "the pool reconnected", () -> pool.getHikariPoolMXBean().getIdleConnections() > 0);
        assertThat(Notes.read(pooled, "ada").values()).containsExactly("a", "c");
    }
}
