package dev.larch.internal.persistence.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every journal does. A subclass supplies the journal; each test starts with a space that has none. */
public abstract class JournalContract {
    private final List<Journal> opened = new ArrayList<>();

    /** Opens the test's space, again if it was open before. Only one handle writes at a time. */
    protected abstract Journal open(boolean writable);

    @AfterEach
    protected void closeJournals() {
        opened.forEach(Journal::close);
    }

    private Journal handle(boolean writable) {
        Journal journal = open(writable);
        opened.add(journal);
        return journal;
    }

    /** A replay that shows entries as "type:body". */
    public static final class Seen implements Journal.Replay {
        public final List<String> entries = new ArrayList<>();
        public int restarts;
        public JournalPosition end;

        public static Seen after(Journal journal, JournalPosition from) {
            Seen seen = new Seen();
            seen.end = journal.readAfter(from, seen);
            return seen;
        }

        @Override
        public void restart() {
            assertThat(entries).isEmpty();
            restarts++;
        }

        @Override
        public void accept(JournalEntry entry) {
            entries.add(entry.type() + ":" + new String(entry.body(), ISO_8859_1));
        }
    }

    public static JournalEntry entry(int type, String body) {
        return new JournalEntry(type, body.getBytes(ISO_8859_1));
    }

    /** Appends entries of type 1 as one batch, and forces them. */
    public static JournalPosition append(Journal journal, JournalPosition expected, String... bodies) {
        List<JournalEntry> entries =
                Stream.of(bodies).map(body -> entry(1, body)).toList();
        JournalPosition end =
                journal.append(expected, JournalPosition.freshId(), entries).orElseThrow();
        journal.force(end);
        return end;
    }

    /** Replaces each of some entries by "2:-", and marks that with "3:mark". */
    public static Redaction blanking(long... sequences) {
        return new Redaction(sequences, (sequence, entry) -> entry(2, "-"), entry(3, "mark"));
    }

    /** Entries without the zeros that a redaction may leave after them. */
    public static List<String> trimmed(List<String> entries) {
        return entries.stream().map(entry -> entry.replace("\0", "")).toList();
    }

    @Test
    protected void aRedactionEditsEntriesWhereTheyStandAndNoReaderStartsAgain() {
        Journal journal = handle(true);
        Journal upToDate = handle(false);
        Journal behind = handle(false);
        JournalPosition early = append(journal, JournalPosition.NONE, "a", "secret");
        Seen.after(behind, JournalPosition.NONE);
        JournalPosition end = append(journal, early, "b", "secret".repeat(30_000));
        Seen.after(upToDate, JournalPosition.NONE);

        assertThat(journal.redact(early, JournalPosition.freshPurgeId(), blanking(1)))
                .isEmpty();
        JournalPosition marked = journal.redact(end, JournalPosition.freshPurgeId(), blanking(2, 4))
                .orElseThrow();
        append(journal, marked, "c");

        assertThat(trimmed(Seen.after(handle(false), JournalPosition.NONE).entries))
                .containsExactly("1:a", "2:-", "1:b", "2:-", "3:mark", "1:c");
        assertThat(trimmed(Seen.after(behind, early).entries)).containsExactly("1:b", "2:-", "3:mark", "1:c");
        assertThat(Seen.after(upToDate, end).entries).containsExactly("3:mark", "1:c");
    }

    @Test
    protected void aRedactionFindsItsEntriesAmongMany() {
        Journal journal = handle(true);
        String[] bodies =
                IntStream.rangeClosed(1, 300).mapToObj(Integer::toString).toArray(String[]::new);
        JournalPosition end = append(journal, JournalPosition.NONE, bodies);
        List<String> edited = new ArrayList<>();
        for (long[] sequences : new long[][] {{200}, {1, 64, 65, 128, 129, 300}, {}}) {
            Redaction.Editor editor = (sequence, entry) -> {
                edited.add(sequence + "=" + new String(entry.body(), ISO_8859_1));
                return entry;
            };
            end = journal.redact(end, JournalPosition.freshId(), new Redaction(sequences, editor, entry(3, "")))
                    .orElseThrow();
        }
        assertThat(edited)
                .containsExactlyInAnyOrder("200=200", "1=1", "64=64", "65=65", "128=128", "129=129", "300=300");
        assertThat(end.sequence()).isEqualTo(303);
    }

    @Test
    protected void aJournalThatWasNeverWrittenIsEmpty() {
        Seen seen = Seen.after(handle(true), JournalPosition.NONE);
        assertThat(seen.end).isEqualTo(JournalPosition.NONE);
        assertThat(seen.entries).isEmpty();
        assertThat(seen.restarts).isZero();
    }

    @Test
    protected void entriesOfAnySizeAndTypeComeBackInOrderAfterReopening() {
        byte[] noise = new byte[300_000];
        new Random(1).nextBytes(noise);
        String large = new String(noise, ISO_8859_1);
        Journal journal = handle(true);
        JournalPosition end = journal.append(
                        JournalPosition.NONE, 7, List.of(entry(0, ""), entry(127, large), entry(5, "\0")))
                .orElseThrow();
        journal.close();

        Seen seen = Seen.after(handle(true), JournalPosition.NONE);
        assertThat(seen.entries).containsExactly("0:", "127:" + large, "5:\0");
        assertThat(seen.end).isEqualTo(end);
        assertThat(end.sequence()).isEqualTo(3);
    }

    @Test
    protected void aReaderGetsOnlyWhatFollowsItsPlace() {
        Journal writer = handle(true);
        Journal reader = handle(false);
        JournalPosition first = append(writer, JournalPosition.NONE, "a", "b");
        assertThat(Seen.after(reader, JournalPosition.NONE).end).isEqualTo(first);
        JournalPosition second = append(writer, first, "c");

        for (Journal journal : List.of(reader, handle(false))) {
            Seen seen = Seen.after(journal, first);
            assertThat(seen.entries).containsExactly("1:c");
            assertThat(seen.restarts).isZero();
            assertThat(seen.end).isEqualTo(second);
            assertThat(Seen.after(journal, second).entries).isEmpty();
        }
    }

    @Test
    protected void anAppendOrRewriteFromAnOldPlaceChangesNothing() {
        Journal journal = handle(true);
        JournalPosition first = append(journal, JournalPosition.NONE, "a");
        append(journal, first, "b");

        for (JournalPosition stale :
                List.of(JournalPosition.NONE, first, new JournalPosition(first.identity() + 2, 2))) {
            assertThat(journal.append(stale, JournalPosition.freshId(), List.of(entry(1, "x"))))
                    .isEmpty();
            assertThat(journal.rewrite(stale, out -> out.accept(entry(1, "x")))).isEmpty();
        }
        assertThat(Seen.after(handle(false), JournalPosition.NONE).entries).containsExactly("1:a", "1:b");
    }

    @Test
    protected void aRewriteRestartsReadersUnderANewIdentity() {
        Journal journal = handle(true);
        Journal reader = handle(false);
        JournalPosition old = append(journal, JournalPosition.NONE, "a");
        Seen.after(reader, JournalPosition.NONE);
        JournalPosition rewritten =
                journal.rewrite(old, out -> out.accept(entry(2, "z"))).orElseThrow();
        JournalPosition end = append(journal, rewritten, "b");

        Seen seen = Seen.after(reader, old);
        assertThat(rewritten.identity()).isNotEqualTo(old.identity());
        assertThat(seen.restarts).isOne();
        assertThat(seen.entries).containsExactly("2:z", "1:b");
        assertThat(seen.end).isEqualTo(end);
    }

    @Test
    protected void aRewriteCanStartAJournalEvenWithNoEntries() {
        JournalPosition end =
                handle(true).rewrite(JournalPosition.NONE, out -> {}).orElseThrow();
        assertThat(end).isNotEqualTo(JournalPosition.NONE);
        assertThat(Seen.after(handle(false), JournalPosition.NONE).end).isEqualTo(end);
    }

    @Test
    protected void aRewriteWhoseAuthorThrowsChangesNothing() {
        Journal journal = handle(true);
        JournalPosition end = append(journal, JournalPosition.NONE, "a");
        RuntimeException failure = new IllegalStateException("author");
        assertThatThrownBy(() -> journal.rewrite(end, out -> {
                    out.accept(entry(1, "x"));
                    throw failure;
                }))
                .isSameAs(failure);

        append(journal, end, "b");
        assertThat(Seen.after(handle(false), JournalPosition.NONE).entries).containsExactly("1:a", "1:b");
    }

    @Test
    protected void anErasedJournalIsEmptyAndStartsAgainUnderANewIdentity() {
        Journal journal = handle(true);
        Journal reader = handle(false);
        JournalPosition old = append(journal, JournalPosition.NONE, "a");
        journal.erase();

        Seen erased = Seen.after(reader, old);
        assertThat(erased.restarts).isOne();
        assertThat(erased.end).isEqualTo(JournalPosition.NONE);

        append(journal, JournalPosition.NONE, "b");
        Seen again = Seen.after(reader, old);
        assertThat(again.restarts).isOne();
        assertThat(again.entries).containsExactly("1:b");
    }

    @Test
    protected void aPlaceBeyondTheEndRestartsTheReader() {
        JournalPosition end = append(handle(true), JournalPosition.NONE, "a");
        Seen seen = Seen.after(handle(false), new JournalPosition(end.identity(), 2));
        assertThat(seen.restarts).isOne();
        assertThat(seen.entries).containsExactly("1:a");
    }
}
