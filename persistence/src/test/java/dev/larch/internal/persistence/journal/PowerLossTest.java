package dev.larch.internal.persistence.journal;

import static dev.larch.internal.persistence.journal.JournalContract.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.JournalContract.Seen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts the power before every call that a journal makes to its disk, and opens what is left. */
class PowerLossTest {
    @TempDir
    Path directory;

    @TempDir
    Path afterwards;

    private final VolatileDisk disk = new VolatileDisk();

    /** The last acknowledged content, then each later one. A cut may leave any of them, and nothing else. */
    private final List<List<String>> allowed = new ArrayList<>(List.of(List.of()));

    private Random random;
    private FileJournal journal;
    private JournalPosition end = JournalPosition.NONE;
    private int losses;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void whatWasForcedSurvivesAndTheRestIsWholeOrAbsent(long seed) throws IOException {
        random = new Random(seed);
        disk.fault = call -> cutPower();
        journal = new FileJournal(disk, directory, "ada", true);
        for (int step = 0; step < 60; step++) {
            switch (random.nextInt(14)) {
                case 0 -> rewrite();
                case 1 -> erase();
                case 2 -> restartProcess();
                case 3 -> retract();
                case 4, 5, 6 -> force();
                case 7, 8 -> redact();
                default -> append();
            }
            cutPower();
            cutPower();
        }
        journal.close();
        acknowledge();
        cutPower();
        assertThat(losses).as("cuts that took an unforced write").isPositive();
    }

    private void append() {
        List<String> next = new ArrayList<>(latest());
        List<JournalEntry> batch = batch(next);
        allowed.add(next);
        end = journal.append(end, JournalPosition.freshId(), batch).orElseThrow();
    }

    private void force() {
        journal.force(end);
        acknowledge();
    }

    private void retract() {
        List<String> before = latest();
        JournalPosition start = end;
        append();
        if (random.nextBoolean()) {
            journal.force(end);
        }
        allowed.add(before);
        journal.retract();
        end = start;
        acknowledge();
    }

    private void rewrite() {
        List<String> next = new ArrayList<>();
        List<JournalEntry> checkpoint = batch(next);
        allowed.add(next);
        end = journal.rewrite(end, checkpoint::forEach).orElseThrow();
        acknowledge();
    }

    /** All edits and the mark come together, and entries that span sectors are among the edited. */
    private void redact() {
        List<String> next = new ArrayList<>(latest());
        long[] sequences = LongStream.rangeClosed(1, next.size())
                .filter(sequence -> next.get((int) sequence - 1).length() > 2 && random.nextBoolean())
                .toArray();
        if (sequences.length > 0) {
            for (long sequence : sequences) {
                next.set(
                        (int) sequence - 1,
                        "2:-" + "\0".repeat(next.get((int) sequence - 1).length() - 3));
            }
            next.add("3:mark");
            allowed.add(next);
            end = journal.redact(end, JournalPosition.freshPurgeId(), JournalContract.blanking(sequences))
                    .orElseThrow();
            acknowledge();
        }
    }

    private void erase() {
        allowed.add(List.of());
        journal.erase();
        end = JournalPosition.NONE;
        acknowledge();
    }

    /** What a killed writer left unforced is acknowledged by its successor, which may build on it. */
    private void restartProcess() {
        journal = new FileJournal(disk, directory, "ada", true);
        Seen seen = Seen.after(journal, JournalPosition.NONE);
        assertThat(seen.entries).isEqualTo(latest());
        end = seen.end;
        acknowledge();
    }

    private List<JournalEntry> batch(List<String> shown) {
        List<JournalEntry> entries = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            String body = Integer.toString(random.nextInt()).repeat(random.nextInt(90));
            entries.add(entry(1, body));
            shown.add("1:" + body);
        }
        return entries;
    }

    private List<String> latest() {
        return allowed.get(allowed.size() - 1);
    }

    private void acknowledge() {
        allowed.subList(0, allowed.size() - 1).clear();
    }

    private void cutPower() throws IOException {
        for (String name : List.of(FileJournal.FILE, Overwrites.FILE)) {
            Optional<byte[]> left = disk.afterPowerCut(directory.resolve(name), random);
            Files.deleteIfExists(afterwards.resolve(name));
            if (left.isPresent()) {
                Files.write(afterwards.resolve(name), left.get());
            }
        }
        List<String> expected;
        try (Journal recovered = new FileJournal(new FaultyDisk(), afterwards, "ada", true)) {
            Seen seen = Seen.after(recovered, JournalPosition.NONE);
            assertThat(allowed).contains(seen.entries);
            losses += seen.entries.equals(latest()) ? 0 : 1;
            JournalContract.append(recovered, seen.end, "next");
            expected = seen.entries;
            expected.add("1:next");
        }
        assertThat(Seen.after(new FileJournal(new Disk(), afterwards, "ada", false), JournalPosition.NONE).entries)
                .isEqualTo(expected);
    }
}
