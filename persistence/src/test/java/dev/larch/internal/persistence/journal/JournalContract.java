package dev.larch.internal.persistence.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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
        public Position end;

        public static Seen after(Journal journal, Position from) {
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
        public void accept(Entry entry) {
            entries.add(entry.type() + ":" + new String(entry.body(), ISO_8859_1));
        }
    }

    public static Entry entry(int type, String body) {
        return new Entry(type, body.getBytes(ISO_8859_1));
    }

    /** Appends entries of type 1 as one batch, and forces them. */
    public static Position append(Journal journal, Position expected, String... bodies) {
        List<Entry> entries = Stream.of(bodies).map(body -> entry(1, body)).toList();
        Position end = journal.append(expected, Position.freshId(), entries).orElseThrow();
        journal.force(end);
        return end;
    }

    @Test
    protected void aJournalThatWasNeverWrittenIsEmpty() {
        Seen seen = Seen.after(handle(true), Position.NONE);
        assertThat(seen.end).isEqualTo(Position.NONE);
        assertThat(seen.entries).isEmpty();
        assertThat(seen.restarts).isZero();
    }

    @Test
    protected void entriesOfAnySizeAndTypeComeBackInOrderAfterReopening() {
        byte[] noise = new byte[300_000];
        new Random(1).nextBytes(noise);
        String large = new String(noise, ISO_8859_1);
        Journal journal = handle(true);
        Position end = journal.append(Position.NONE, 7, List.of(entry(0, ""), entry(127, large), entry(5, "\0")))
                .orElseThrow();
        journal.close();

        Seen seen = Seen.after(handle(true), Position.NONE);
        assertThat(seen.entries).containsExactly("0:", "127:" + large, "5:\0");
        assertThat(seen.end).isEqualTo(end);
        assertThat(end.sequence()).isEqualTo(3);
    }

    @Test
    protected void aReaderGetsOnlyWhatFollowsItsPlace() {
        Journal writer = handle(true);
        Journal reader = handle(false);
        Position first = append(writer, Position.NONE, "a", "b");
        assertThat(Seen.after(reader, Position.NONE).end).isEqualTo(first);
        Position second = append(writer, first, "c");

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
        Position first = append(journal, Position.NONE, "a");
        append(journal, first, "b");

        for (Position stale : List.of(Position.NONE, first, new Position(first.identity() + 2, 2))) {
            assertThat(journal.append(stale, Position.freshId(), List.of(entry(1, "x"))))
                    .isEmpty();
            assertThat(journal.rewrite(stale, out -> out.accept(entry(1, "x")))).isEmpty();
        }
        assertThat(Seen.after(handle(false), Position.NONE).entries).containsExactly("1:a", "1:b");
    }

    @Test
    protected void aRewriteRestartsReadersUnderANewIdentity() {
        Journal journal = handle(true);
        Journal reader = handle(false);
        Position old = append(journal, Position.NONE, "a");
        Seen.after(reader, Position.NONE);
        Position rewritten =
                journal.rewrite(old, out -> out.accept(entry(2, "z"))).orElseThrow();
        Position end = append(journal, rewritten, "b");

        Seen seen = Seen.after(reader, old);
        assertThat(rewritten.identity()).isNotEqualTo(old.identity());
        assertThat(seen.restarts).isOne();
        assertThat(seen.entries).containsExactly("2:z", "1:b");
        assertThat(seen.end).isEqualTo(end);
    }

    @Test
    protected void aRewriteCanStartAJournalEvenWithNoEntries() {
        Position end = handle(true).rewrite(Position.NONE, out -> {}).orElseThrow();
        assertThat(end).isNotEqualTo(Position.NONE);
        assertThat(Seen.after(handle(false), Position.NONE).end).isEqualTo(end);
    }

    @Test
    protected void aRewriteWhoseAuthorThrowsChangesNothing() {
        Journal journal = handle(true);
        Position end = append(journal, Position.NONE, "a");
        RuntimeException failure = new IllegalStateException("author");
        assertThatThrownBy(() -> journal.rewrite(end, out -> {
                    out.accept(entry(1, "x"));
                    throw failure;
                }))
                .isSameAs(failure);

        append(journal, end, "b");
        assertThat(Seen.after(handle(false), Position.NONE).entries).containsExactly("1:a", "1:b");
    }

    @Test
    protected void anErasedJournalIsEmptyAndStartsAgainUnderANewIdentity() {
        Journal journal = handle(true);
        Journal reader = handle(false);
        Position old = append(journal, Position.NONE, "a");
        journal.erase();

        Seen erased = Seen.after(reader, old);
        assertThat(erased.restarts).isOne();
        assertThat(erased.end).isEqualTo(Position.NONE);

        append(journal, Position.NONE, "b");
        Seen again = Seen.after(reader, old);
        assertThat(again.restarts).isOne();
        assertThat(again.entries).containsExactly("1:b");
    }

    @Test
    protected void aPlaceBeyondTheEndRestartsTheReader() {
        Position end = append(handle(true), Position.NONE, "a");
        Seen seen = Seen.after(handle(false), new Position(end.identity(), 2));
        assertThat(seen.restarts).isOne();
        assertThat(seen.entries).containsExactly("1:a");
    }
}
