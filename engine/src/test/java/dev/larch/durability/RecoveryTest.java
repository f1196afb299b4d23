package dev.larch.durability;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Larch;
import dev.larch.LarchException.Reason;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest extends Fixture {
    private static final int HEADER = 48 + 2 * "ada".length();
    private static final int FRAME_HEAD = 29;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRebuildCallsNoModelAndGivesBackTheSameTreesAndSummaries(boolean compacted) throws IOException {
        AtomicInteger calls = new AtomicInteger();
        Larch.Builder builder = builder()
                .executor(never -> {})
                .summarizer(request -> "Summary number " + calls.incrementAndGet() + ".");
        String shape;
        String summaries;
        try (Larch larch = builder.open(store)) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, 150));
            if (compacted) {
                ada.forget(List.of(Chat.id(3), Chat.id(70)));
                ada.compact();
            }
            ada.rememberAll(Chat.turns(150, 200));
            ada.awaitSummaries();
            shape = Seen.shape(ada);
            summaries = Seen.summaries(ada);
        }
        assertThat(summaries).contains("Summary number");
        int paidFor = calls.get();
        embedder.embedded.set(0);
        Files.delete(Seen.file(store, ".map"));

        try (Larch larch = builder.open(store)) {
            larch.space("ada").awaitSummaries();
            assertThat(Seen.shape(larch.space("ada"))).isEqualTo(shape);
            assertThat(Seen.summaries(larch.space("ada"))).isEqualTo(summaries);
        }
        assertThat(calls).hasValue(paidFor);
        assertThat(embedder.embedded).hasValue(0);
    }

    @Test
    void damageInTheMiddleIsReportedWithItsPlaceAndARepairFromIntactMapsLosesNothing() throws IOException {
        fill(20);
        Path journal = Seen.file(store, "journal");
        String damaged = Files.readString(journal, ISO_8859_1).replace(Chat.ownWord(10), "???????");
        Files.writeString(journal, damaged, ISO_8859_1);
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            assertFails(Reason.DAMAGED, () -> ada.recall("topic1"), journal.toString(), "at byte", "repair");
            assertThat(ada.check()).singleElement().asString().contains("entry 12 at byte");

            Path original = ada.repair().orElseThrow();
            assertThat(original.startsWith(store)).isFalse();
            assertThat(original).content(ISO_8859_1).isEqualTo(damaged);
            assertThat(Seen.ids(ada)).hasSize(20);
            assertThat(ada.check()).isEmpty();
        }
    }

    @Test
    void whicheverEntryIsLostARepairSavesEveryOtherMemory() throws IOException {
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, 3));
            ada.link(Chat.id(2), "follows", Chat.id(1));
            ada.compact();
            ada.remember(Chat.turn(3));
            ada.link(Chat.id(3), "follows", Chat.id(0));
        }
        Path journal = Seen.file(store, "journal");
        byte[] sound = Files.readAllBytes(journal);
        for (int start = HEADER; start < sound.length; ) {
            int length = FRAME_HEAD + ByteBuffer.wrap(sound).getInt(start);
            String frame = new String(sound, start, length, ISO_8859_1);
            byte[] damaged = sound.clone();
            damaged[start + length - 1]++;
            Files.write(journal, damaged);
            for (Path other : Seen.paths(journal.getParent())) {
                if (Files.isRegularFile(other) && !other.equals(journal)) {
                    Files.delete(other);
                }
            }
            List<String> others = new ArrayList<>();
            for (int turn = 0; turn < 4; turn++) {
                if (!frame.contains(Chat.turn(turn).text())) {
                    others.add(Chat.id(turn));
                }
            }
            assertRepairKeeps(others, "the frame at byte " + start);
            start += length;
        }
    }

    private void assertRepairKeeps(List<String> ids, String lost) {
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            assertThat(ada.repair()).as(lost).isPresent();
            assertThat(Seen.ids(ada)).as(lost).isEqualTo(ids);
            ada.compact();
            ada.remember(Chat.turn(9));
            assertThat(Seen.ids(ada)).as(lost).containsAll(ids).contains(Chat.id(9));
            assertThat(ada.check()).as(lost).isEmpty();
        }
    }
}
