package dev.larch.internal.persistence.journal;

import static dev.larch.internal.persistence.journal.JournalContract.append;
import static dev.larch.internal.persistence.journal.JournalContract.entry;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.persistence.Damage;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.JournalContract.Seen;
import dev.larch.internal.persistence.journal.JournalFormat.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalDamageTest {
    private static final List<String> BODIES = List.of("first", "second", "third", "fourth");
    private static final int HEADER = Header.length("ada");

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = directory.resolve(FileJournal.FILE);
    }

    @Test
    void aFlippedBitInAnyFrameIsReportedWithItsPlaceAndTheOtherEntriesAreSalvaged() throws IOException {
        byte[] sound = write(BODIES);
        int start = HEADER;
        for (int frame = 0; frame < BODIES.size(); frame++) {
            int end = start + JournalFormat.FRAME_HEAD + BODIES.get(frame).length();
            List<String> others = new ArrayList<>(BODIES);
            others.remove(frame);
            for (int at = start; at < end; at++) {
                byte[] damaged = flip(sound, at);
                String place = "entry " + (frame + 1) + " at byte " + start + " is unreadable";
                assertDamaged(place);
                assertThat(faults()).singleElement().asString().contains(place);
                assertThat(salvaged()).isEqualTo(others);
                assertThat(Files.readAllBytes(file)).isEqualTo(damaged);
            }
            start = end;
        }
    }

    @Test
    void aDamagedHeaderIsReportedAndEveryEntryIsSalvaged() throws IOException {
        byte[] sound = write(BODIES);
        for (int at = 0; at < HEADER; at++) {
            flip(sound, at);
            if (at >= JournalFormat.FORCED_OFFSET && at < JournalFormat.FIXED_HEADER) {
                assertThat(read()).as("the forced length is only a hint").isEqualTo(BODIES);
            } else {
                assertDamaged("its header is unreadable");
            }
            assertThat(salvaged()).isEqualTo(BODIES);
        }
    }

    @Test
    void aSalvageFindsEmptyEntriesUpToTheLastByteAndTheNameInADamagedHeader() throws IOException {
        byte[] sound = write(List.of("first", "", "", ""));
        flip(sound, HEADER);
        assertThat(salvaged()).containsExactly("", "", "");
        flip(sound, 0);
        JournalReader reader = JournalReader.open(file);
        assertThat(reader.name()).isEqualTo("ada");
        reader.close();
        assertThatThrownBy(() -> reader.faults(end -> {})).isInstanceOf(IOException.class);
    }

    @Test
    void everyGapIsListedWhenThereAreSeveral() throws IOException {
        byte[] sound = write(BODIES);
        flip(flip(sound, HEADER), sound.length - 1);
        assertThat(faults())
                .hasSize(3)
                .endsWith(
                        "Bytes 54 to 87 of " + file + " are unreadable.",
                        "Bytes 157 to 191 of " + file + " are unreadable.");
        try (JournalReader reader = JournalReader.open(file)) {
            assertThat(reader.salvage(entry -> {}, gap -> {})).isEqualTo(3);
        }
    }

    @Test
    void garbageAfterTheLastForceIsNoFaultAndTheNextWriterCutsItOff() throws IOException {
        byte[] sound = write(BODIES);
        Files.writeString(file, "torn".repeat(50), StandardOpenOption.APPEND);
        assertThat(faults()).isEmpty();
        assertThat(read()).isEqualTo(BODIES);
        assertThat(Files.readAllBytes(file)).isEqualTo(sound);
    }

    @Test
    void aFileThatLacksEvenOneForcedByteIsDamagedAndLeftAsItIs() throws IOException {
        byte[] sound = write(BODIES);
        for (int length = HEADER; length < sound.length; length++) {
            Files.write(file, Arrays.copyOf(sound, length));
            String fault = "ends at byte " + length + ", but " + sound.length + " bytes were written";
            assertThat(faults()).singleElement().asString().contains(fault);
            assertDamaged(fault);
            assertThat(file).hasSize(length);
        }
    }

    @Test
    void aCheckpointIsNeverTakenForATornTail() throws IOException {
        try (Journal journal = open(true)) {
            journal.rewrite(JournalPosition.NONE, out -> BODIES.forEach(body -> out.accept(entry(1, body))));
        }
        byte[] sound = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(sound, sound.length - 1));
        assertDamaged("it ends at byte " + (sound.length - 1));
    }

    @Test
    void aJournalStoredInsideAnEntryIsNotSalvagedAsEntries() throws IOException {
        String inner = new String(write(BODIES), ISO_8859_1);
        flip(write(List.of(inner, "outer")), HEADER);
        assertThat(salvaged()).containsExactly("outer");
    }

    @Test
    void aFrameThatIsRepeatedOrMissingIsDamage() throws IOException {
        byte[] bytes = write(List.of("one", "two", "six"));
        int frame = JournalFormat.FRAME_HEAD + 3;
        System.arraycopy(bytes, HEADER, bytes, HEADER + frame, frame);
        Files.write(file, bytes);
        assertDamaged("entry 2 at byte " + (HEADER + frame));
        assertThat(salvaged()).containsExactly("one", "six");
    }

    @Test
    void damageDeepInsideALargeEntryIsFound() throws IOException {
        byte[] sound = write(List.of("x".repeat(200_000), "y".repeat(65_536), "last"));
        assertThat(salvaged()).map(String::length).containsExactly(200_000, 65_536, 4);
        flip(sound, 199_000);
        assertDamaged("entry 1 at byte " + HEADER);
    }

    @Test
    void aNewerJournalIsRefusedAndLeftAlone() throws IOException {
        byte[] newer = new Header(JournalFormat.VERSION + 1, 7, 0, 0, "ada").encode();
        Files.write(file, newer);
        assertThatThrownBy(this::read)
                .hasFieldOrPropertyWithValue("reason", Reason.NEWER_FORMAT)
                .hasMessageContaining("format 2");
        assertThat(faults()).singleElement().asString().contains("format 2");
        assertThat(Files.readAllBytes(file)).isEqualTo(newer);
    }

    @Test
    void anyMixOfDamageGivesAPrefixOrAReportAndSalvageInventsNothing() throws IOException {
        Random random = new Random(1);
        List<String> bodies = Stream.iterate(1, n -> n + 1)
                .limit(12)
                .map(n -> (n + " ").repeat(n * n))
                .toList();
        byte[] sound = write(bodies);
        int reports = 0;
        for (int trial = 0; trial < 500; trial++) {
            Files.write(file, Damage.any(sound, random));
            assertThat(salvaged())
                    .isSubsetOf(bodies)
                    .isSortedAccordingTo((a, b) -> bodies.indexOf(a) - bodies.indexOf(b));
            boolean reported = !faults().isEmpty();
            try {
                List<String> read = read();
                assertThat(read).isEqualTo(bodies.subList(0, read.size()));
                assertThat(reported).isFalse();
            } catch (StorageException e) {
                assertThat(e.reason()).isEqualTo(Reason.DAMAGED);
                assertThat(reported).isTrue();
                reports++;
            }
        }
        assertThat(reports).isBetween(100, 499);
    }

    private byte[] write(List<String> bodies) throws IOException {
        Files.deleteIfExists(file);
        try (Journal journal = open(true)) {
            JournalPosition end = JournalPosition.NONE;
            for (String body : bodies) {
                end = append(journal, end, body);
            }
        }
        return Files.readAllBytes(file);
    }

    private byte[] flip(byte[] sound, int at) throws IOException {
        byte[] damaged = sound.clone();
        damaged[at] = (byte) (damaged[at] ^ (128 >> (at % 8)));
        Files.write(file, damaged);
        return damaged;
    }

    private Journal open(boolean writable) {
        return new FileJournal(new FaultyDisk(), directory, "ada", writable);
    }

    private List<String> read() {
        try (Journal journal = open(true)) {
            return Seen.after(journal, JournalPosition.NONE).entries.stream()
                    .map(entry -> entry.substring(2))
                    .toList();
        }
    }

    private void assertDamaged(String fault) {
        assertThatThrownBy(this::read)
                .hasFieldOrPropertyWithValue("reason", Reason.DAMAGED)
                .hasMessageContainingAll(file.toString(), fault, "repair");
    }

    private List<String> faults() throws IOException {
        try (JournalReader reader = JournalReader.open(file)) {
            return reader.faults(end -> {});
        }
    }

    private List<String> salvaged() throws IOException {
        List<String> bodies = new ArrayList<>();
        try (JournalReader reader = JournalReader.open(file)) {
            reader.salvage(entry -> bodies.add(new String(entry.body(), ISO_8859_1)), gap -> {});
        }
        return bodies;
    }
}
