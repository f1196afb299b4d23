package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Feedback;
import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.LarchException.Reason;
import dev.larch.Link;
import dev.larch.MemorySpace;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.journal.JournalReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Damages entries under sound checksums, so that the bytes get past the journal and reach the decoders. */
class DecoderTest extends Fixture {
    private static final int TRIALS = Integer.getInteger("larch.trials", 200);

    @Test
    void aDamagedEntryIsReadOrReportedAndNeverExhaustsTheHeapOrHangs() throws IOException {
        Path journal = journalOfManyTypes();
        List<JournalEntry> sound = new ArrayList<>();
        try (JournalReader reader = JournalReader.open(journal)) {
            reader.salvage(sound::add, gap -> {});
        }
        assertThat(sound.stream().map(JournalEntry::type).distinct()).hasSizeGreaterThanOrEqualTo(7);
        Random random = new Random(Long.getLong("larch.seed", 1));
        int reported = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            List<JournalEntry> entries = new ArrayList<>(sound);
            int victim = random.nextInt(entries.size());
            entries.set(victim, damage(entries.get(victim), random));
            try (FileJournal writer = new FileJournal(new Disk(), journal.getParent(), "ada", true)) {
                writer.replace(entries::forEach);
            }
            try (Larch larch = builder().readOnly(true).open(store)) {
                larch.space("ada").stats();
            } catch (LarchException e) {
                assertThat(e.reason()).isIn(Reason.DAMAGED, Reason.OTHER_EMBEDDER, Reason.NEWER_FORMAT);
                reported++;
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                throw new AssertionError(
                        "Trial " + trial + ", an entry of type "
                                + sound.get(victim).type(),
                        e);
            }
        }
        assertThat(reported).isGreaterThan(TRIALS / 5);
    }

    private Path journalOfManyTypes() throws IOException {
        try (Larch larch = builder().summarizer(request -> "A summary.").open(store)) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, 4));
            ada.remember("A long one. ".repeat(200));
            ada.compact();
            ada.remember(Chat.turn(4).toBuilder()
                    .metadata("list", List.of(1, "two"))
                    .payload(new byte[9])
                    .build());
            ada.link(Chat.id(2), "follows", Chat.id(1));
            ada.link(Chat.id(2), Link.REPLACES, Chat.id(0));
            ada.profile().zone(ZoneId.of("Asia/Tokyo"));
            ada.feedback("topic1", Chat.id(1), Feedback.Type.LIKE);
            ada.awaitSummaries();
            ada.forget(Chat.id(3));
        }
        Files.delete(Seen.file(store, "manifest"));
        return Seen.file(store, "journal");
    }

    /** Most of an entry's structure is near its start; the rest is text and vectors. */
    private static JournalEntry damage(JournalEntry entry, Random random) {
        byte[] body = Arrays.copyOf(entry.body(), Math.max(1, entry.body().length));
        int at = random.nextInt(random.nextBoolean() ? body.length : Math.min(body.length, 24));
        switch (random.nextInt(6)) {
            case 0 -> body = Arrays.copyOf(body, at);
            case 1 -> Arrays.fill(body, at, Math.min(body.length, at + 4), (byte) 0xff);
            case 2 -> Arrays.fill(body, at, Math.min(body.length, at + 4), (byte) 0x7f);
            case 3 -> {
                return new JournalEntry(random.nextInt(24), body);
            }
            default -> body[at] = (byte) random.nextInt();
        }
        return new JournalEntry(entry.type(), body);
    }
}
