package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Notes;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.replica.SharedJournals;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

/** The tables: how they come to be, what they accept, and what happens when they are not as Larch left them. */
class SchemaIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @TempDir
    Path disks;

    private static AbstractThrowableAssert<?, ?> assertFails(Reason reason, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StorageException.class, e -> assertThat(e.reason()).isEqualTo(reason));
    }

    private List<String> tables() {
        return sandbox.sql("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()");
    }

    @Test
    void replicasThatStartTogetherMakeTheTablesOnce() {
        Phaser gate = new Phaser(8);
        List<CompletableFuture<SharedJournals>> started = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> {
                            gate.arriveAndAwaitAdvance();
                            return sandbox.journals(sandbox.source(), Sandbox.TIMEOUT);
                        },
                        start -> new Thread(start).start()))
                .toList();

        started.forEach(replica -> assertThat(replica.join().spaces()).isEmpty());
        assertThat(sandbox.sql("SELECT version FROM larch_store")).containsExactly("" + Schema.VERSION);
    }

    @Test
    void everyTablesKeyStartsWithTheSpace() {
        sandbox.journal();
        String firstKeyColumns = """
                SELECT attname FROM pg_index JOIN pg_class c ON c.oid = indrelid
                JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
                WHERE indisunique AND relnamespace = current_schema()::regnamespace""";
        assertThat(sandbox.sql(firstKeyColumns)).hasSameSizeAs(tables()).containsOnly("space");
    }

    @Test
    void thePlannersStatisticsSampleNoEntryAndNoName() {
        Notes.write(sandbox.store(disks), "ada", Notes.put(1, "a"), Notes.put(2, "b"));
        sandbox.sql("ANALYZE larch_entries, larch_spaces");
        assertThat(sandbox.sql("SELECT attname FROM pg_stats WHERE schemaname = current_schema()"))
                .contains("sequence", "length")
                .doesNotContain("body", "name");
    }

    @Test
    void aNewerVersionAndAnothersTablesAreRefusedUntouched() {
        sandbox.sql("CREATE TABLE larch_entries (mine text)");
        assertFails(Reason.NOT_A_STORE, sandbox::journal);
        assertThat(tables()).containsExactly("larch_entries");

        sandbox.sql("DROP TABLE larch_entries");
        sandbox.journal();
        sandbox.sql("UPDATE larch_store SET version = 2");
        assertFails(Reason.NEWER_FORMAT, sandbox::journal).hasMessageContainingAll("version 2", "version 1");
    }

    @Test
    void aReaderMakesNoTablesAndSeesThemOnceAWriterHas() {
        Store<Notes> reader = sandbox.store(disks.resolve("reader"), Sandbox.READING, new Notes.Factory());
        assertThat(reader.spaces()).isEmpty();
        assertThat(reader.label()).isEmpty();
        assertThat(Notes.read(reader, "ada")).isEmpty();
        assertThat(tables()).isEmpty();

        Notes.write(sandbox.store(disks.resolve("writer")), "ada", Notes.put(1, "a"));
        assertThat(Notes.read(reader, "ada").values()).containsExactly("a");
    }

    @Test
    void aUserWhoMayOnlyChangeRowsCanUseTablesThatExist() {
        String user = sandbox.schema;
        sandbox.sql("CREATE USER %s PASSWORD 'plain'; GRANT USAGE ON SCHEMA %s TO %s".formatted(user, user, user));
        PGSimpleDataSource limited = sandbox.source();
        limited.setUser(user);
        limited.setPassword("plain");
        assertThatThrownBy(() -> sandbox.journal(limited, Sandbox.TIMEOUT)).hasMessageContaining("lacks a privilege");

        sandbox.journal();
        sandbox.sql("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %s TO %s".formatted(user, user));
        Store<Notes> store = sandbox.store(disks, limited, Sandbox.TIMEOUT);
        Notes.write(store, "ada", Notes.put(1, "a"));
        store.compact("ada");
        assertThat(store.spaces()).containsExactly("ada");
    }

    @Test
    void aWrongPasswordOrDatabaseIsNamedButNotQuoted() {
        PGSimpleDataSource source = sandbox.source();
        source.setDatabaseName("missing");
        assertThatThrownBy(() -> sandbox.journal(source, Sandbox.TIMEOUT)).hasMessageContaining("no database");

        source.setPassword("hunter2");
        assertThatThrownBy(() -> sandbox.journal(source, Sandbox.TIMEOUT))
                .hasMessageContaining("refused the login")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void ofTwoReplicasThatLabelANewStoreDifferentlyTheSecondIsRefused() {
        SharedJournals first = sandbox.journals(sandbox.source(), Sandbox.TIMEOUT);
        SharedJournals same = sandbox.journals(sandbox.source(), Sandbox.TIMEOUT);
        SharedJournals other = sandbox.journals(sandbox.source(), Sandbox.TIMEOUT);
        assertThat(List.of(first.label(), same.label(), other.label())).containsOnly("");

        first.label("small");
        same.label("small");
        assertFails(Reason.LOCKED, () -> other.label("large"));
        assertThat(other.label()).isEqualTo("small");
    }

    @Test
    void anyNameIsASpaceOfItsOwn() {
        List<String> names = List.of(
                "ada", "Ada", "ada ", "a\0b", "\ud800", "\ud801", "'; --", "?", "../x", "\\", "记忆", "🌲".repeat(512));
        Store<Notes> writer = sandbox.store(disks.resolve("a"));
        names.forEach(name -> Notes.write(writer, name, Notes.put(names.indexOf(name), "x")));

        Store<Notes> reader = sandbox.store(disks.resolve("b"));
        assertThat(reader.spaces()).containsExactlyInAnyOrderElementsOf(names);
        names.forEach(name -> assertThat(Notes.read(reader, name)).containsOnlyKeys((long) names.indexOf(name)));
    }

    @Test
    void moreSpacesThanOneQueryReturnsAreAllListed() {
        SharedJournals journals = sandbox.journals(sandbox.source(), Sandbox.TIMEOUT);
        sandbox.sql("INSERT INTO larch_spaces (space, operation, length, name)"
                + " SELECT md5(n::text)::uuid, 1, 0, int2send(n::smallint) FROM generate_series(1, 2000) n");
        assertThat(journals.spaces()).hasSize(2000).doesNotHaveDuplicates();
    }

    @Test
    void aReplicaThatHoldsTheWholeSpaceMendsItsRowsByCompacting() {
        Store<Notes> warm = sandbox.store(disks.resolve("a"));
        Notes.write(warm, "ada", Notes.put(1, "a"), Notes.put(2, "b"));
        sandbox.sql("DELETE FROM larch_entries WHERE sequence = 1");
        assertThat(warm.check("ada")).hasSize(1);

        warm.compact("ada");
        assertThat(Notes.read(sandbox.store(disks.resolve("b")), "ada").values())
                .containsExactly("a", "b");
    }

    @Test
    void damagedRowsAreReportedAndARepairSavesTheRest() {
        Store<Notes> writer = sandbox.store(disks.resolve("a"));
        Notes.write(
                writer,
                "ada",
                IntStream.range(0, 5).mapToObj(i -> Notes.put(i, "n" + i)).toArray(JournalEntry[]::new));
        assertThat(writer.check("ada")).isEmpty();
        sandbox.sql("UPDATE larch_entries SET body = body || 'x' WHERE sequence = 2;"
                + "DELETE FROM larch_entries WHERE sequence = 5");

        Store<Notes> cold = sandbox.store(disks.resolve("b"));
        assertFails(Reason.DAMAGED, () -> Notes.read(cold, "ada")).hasMessageContaining("Entry 2");
        assertThat(cold.check("ada"))
                .satisfiesExactly(
                        fault -> assertThat(fault).contains("Entry 2", "checksum"),
                        fault -> assertThat(fault).contains("Entry 5", "missing"));

        Path original = cold.repair("ada").orElseThrow().original();
        assertThat(Disks.hold(original.getParent(), "n1x")).isTrue();
        assertThat(Notes.read(writer, "ada").values()).containsExactly("n0", "n2", "n3");
        assertThat(cold.check("ada")).isEmpty();
    }
}
