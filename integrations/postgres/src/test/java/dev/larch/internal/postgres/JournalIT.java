package dev.larch.internal.postgres;

import static dev.larch.internal.persistence.journal.JournalContract.append;
import static dev.larch.internal.persistence.journal.JournalContract.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalContract.Seen;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a journal has to do beyond the contract, because others write to it at the same time. */
class JournalIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private static String[] numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toArray(String[]::new);
    }

    /** Reads from the start, and does something when the first entry has come. */
    private static List<JournalEntry> readInterrupted(Journal journal, Runnable meanwhile) {
        List<JournalEntry> entries = new ArrayList<>();
        journal.readAfter(JournalPosition.NONE, new Journal.Replay() {
            @Override
            public void restart() {
                throw new AssertionError("restart");
            }

            @Override
            public void accept(JournalEntry entry) {
                entries.add(entry);
                if (entries.size() == 1) {
                    meanwhile.run();
                }
            }
        });
        return entries;
    }

    @Test
    void batchesOfManyRowsAndOfManyBytesComeBackWhole() {
        Journal journal = sandbox.journal();
        String large = "x".repeat(3 << 20);
        JournalPosition middle = append(journal, JournalPosition.NONE, numbers(2500));
        JournalPosition end = append(journal, middle, large, large, large, "last");

        Seen seen = Seen.after(sandbox.journal(), JournalPosition.NONE);
        assertThat(seen.end).isEqualTo(end);
        assertThat(seen.entries).hasSize(2504).startsWith("1:0", "1:1").endsWith("1:last");
        assertThat(seen.entries.get(2502).equals("1:" + large)).isTrue();

        assertThat(journal.rewrite(end, out -> out.accept(entry(1, "only")))).isPresent();
        assertThat(sandbox.sql("SELECT count(*) FROM larch_entries")).containsExactly("1");
    }

    @Test
    void aReaderThatLagsFinishesItsSnapshotWhileTheJournalIsCompacted() {
        Journal writer = sandbox.journal();
        JournalPosition end = append(writer, JournalPosition.NONE, numbers(2000));

        List<JournalEntry> read = readInterrupted(
                sandbox.journal(),
                () -> assertThat(writer.rewrite(end, out -> out.accept(entry(1, "new"))))
                        .isPresent());
        assertThat(read).hasSize(2000);
        assertThat(Seen.after(writer, end).entries).containsExactly("1:new");
    }

    @Test
    void aLongReadGoesOnAfterItsConnectionBreaks() {
        append(sandbox.journal(), JournalPosition.NONE, numbers(2000));
        Proxy proxy = sandbox.proxy();

        assertThat(readInterrupted(sandbox.journal(proxy.source, Sandbox.TIMEOUT), proxy::cutAll))
                .hasSize(2000);
        assertThat(proxy.connections()).isEqualTo(2);
    }

    @Test
    void aWriterWaitsForACompactionThatOutlastsItsTimeOutWhileReadersGoOn() {
        Journal compactor = sandbox.journal();
        Proxy proxy = sandbox.proxy();
        Journal writer = sandbox.journal(proxy.source, Duration.ofSeconds(2));
        JournalPosition end = append(compactor, JournalPosition.NONE, "a");
        AtomicReference<CompletableFuture<Boolean>> refused = new AtomicReference<>();

        compactor.rewrite(end, out -> {
            assertThat(Seen.after(writer, JournalPosition.NONE).entries).containsExactly("1:a");
            refused.set(CompletableFuture.supplyAsync(
                    () -> writer.append(end, 7, List.of(entry(1, "b"))).isEmpty()));
            // Each wait for the lock takes a quarter of the time-out, and ends in a rollback.
            for (int wait = 0; wait < 5; wait++) {
                proxy.loseReply("ROLLBACK", () -> {});
                Disks.eventually("the writer waited again", proxy::hasSprung);
            }
            out.accept(entry(1, "z"));
        });
        assertThat(refused.get().join()).isTrue();
    }

    @Test
    void aWriterThatKeepsLosingGetsItsTurn() {
        Journal slow = sandbox.journal();
        Journal quick = sandbox.journal();
        CompletableFuture<Void> slowIsDone = new CompletableFuture<>();
        CompletableFuture<Void> busy = CompletableFuture.runAsync(() -> {
            while (!slowIsDone.isDone()) {
                quick.append(
                        Seen.after(quick, JournalPosition.NONE).end,
                        JournalPosition.freshId(),
                        List.of(entry(1, "quick")));
            }
        });

        int attempts = 0;
        try {
            JournalPosition planned;
            do {
                assertThat(++attempts).isLessThan(20);
                planned = Seen.after(slow, JournalPosition.NONE).end;
                sandbox.sql("SELECT pg_sleep(0.15)");
            } while (slow.append(planned, 7, List.of(entry(1, "slow"))).isEmpty());
        } finally {
            slowIsDone.complete(null);
            busy.join();
        }
        assertThat(Seen.after(slow, JournalPosition.NONE).entries).containsOnlyOnce("1:slow");
    }

    @Test
    void aPlaceThatARestoredDatabaseNeverHadRestartsItsReader() {
        Journal journal = sandbox.journal();
        JournalPosition backup = append(journal, JournalPosition.NONE, "a");
        JournalPosition lost = append(journal, backup, "lost");
        sandbox.sql("DELETE FROM larch_entries WHERE sequence > 1; UPDATE larch_spaces SET length = 1, operation = "
                + backup.identity());

        JournalPosition sameLength = append(journal, backup, "b");
        assertThat(Seen.after(journal, lost).entries).containsExactly("1:a", "1:b");
        append(journal, sameLength, "c");
        Seen seen = Seen.after(journal, lost);
        assertThat(seen.restarts).isOne();
        assertThat(seen.entries).containsExactly("1:a", "1:b", "1:c");
    }

    @Test
    void commitsAreDurableEvenWhereTheServersDefaultIsNot() {
        var source = sandbox.source();
        source.setOptions("-c synchronous_commit=off");
        Journal journal = sandbox.journal(source, Sandbox.TIMEOUT);
        sandbox.sql("ALTER TABLE larch_entries ADD CHECK (current_setting('synchronous_commit') = 'on')");

        assertThat(append(journal, JournalPosition.NONE, "a").sequence()).isOne();
    }
}
