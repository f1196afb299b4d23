package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Feedback;
import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Profile;
import dev.larch.Profiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A purge edits a few entries of the journal and leaves the rest. {@code .ci/durability} runs more histories. */
class RedactionTest extends Fixture {
    private static final int HISTORIES = Integer.getInteger("larch.histories", 1);
    private static final Pattern OWN_WORD = Pattern.compile("only(\\d+)x");
    private static final List<String> SAYINGS =
            List.of("", "", " I live in OWN.", " I am allergic to OWN.", " I love OWN.", " Always call me OWN.");

    private final AtomicInteger modelCalls = new AtomicInteger();
    private final List<Integer> kept = new ArrayList<>();
    private final List<Integer> forgotten = new ArrayList<>();
    private int next;

    @Test
    @Tag("slow")
    void aReplayAndASnapshotThatLagsAgreeWithTheWriterAndNoFileNamesWhatWent() throws IOException {
        for (int seed = 1; seed <= HISTORIES; seed++) {
            store = scratch.resolve("store" + seed);
            kept.clear();
            forgotten.clear();
            live(new Random(seed));
        }
    }

    private void live(Random random) throws IOException {
        try (Larch snapshot = quoting().readOnly(true).open(store)) {
            for (int run = 0; run < 6; run++) {
                Duration delay = run % 2 == 0 ? Duration.ofHours(1) : Duration.ofMillis(1);
                List<String> last;
                try (Larch writer = quoting().purgeDelay(delay).open(store)) {
                    MemorySpace ada = writer.space("ada");
                    remember(ada, run == 0 ? 60 : 5, random);
                    for (int step = 0; step < 14; step++) {
                        change(ada, random);
                        if (random.nextInt(10) == 0) {
                            ada.awaitSummaries();
                            assertThat(shown(snapshot)).isEqualTo(shown(writer));
                        }
                    }
                    ada.awaitSummaries();
                    last = shown(writer);
                }
                assertInNoFile();
                assertThat(replayed()).isEqualTo(last);
            }
        }
    }

    /** Its models quote every turn that they are shown, and none is called in the background. */
    private Larch.Builder quoting() {
        return builder()
                .executor(never -> {})
                .tagger(memory -> List.of("seen"))
                .judge(conflict -> conflict.newer().text().length() % 2 == 0)
                .summarizer(request -> "Prose " + modelCalls.incrementAndGet() + ": "
                        + ownWords(request.parts().toString()))
                .profiler((turns, keys) -> turns.stream()
                        .map(turn -> new Profiler.Fact(
                                ownWords(turn.text()), Profile.Kind.PREFERENCE, "", List.of(turn.id()), null))
                        .toList());
    }

    private static String ownWords(String text) {
        return OWN_WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static String id(int turn) {
        return "id-" + Chat.ownWord(turn);
    }

    private void change(MemorySpace ada, Random random) {
        int turn = kept.get(random.nextInt(kept.size()));
        int other = kept.get(kept.size() - 1 - random.nextInt(4));
        switch (random.nextInt(17)) {
            case 0, 1 -> remember(ada, 1 + random.nextInt(8), random);
            case 2 ->
                ada.remember(
                        memory(turn, random).text("Now " + Chat.ownWord(turn)).build());
            case 3, 4 -> {
                if (turn < other) {
                    ada.link(id(other), random.nextBoolean() ? Link.REPLACES : "follows", id(turn));
                }
            }
            case 5 ->
                ada.get(id(other)).orElseThrow().links().stream()
                        .limit(1)
                        .forEach(link -> ada.unlink(id(other), link.type(), link.target()));
            case 6 -> ada.feedback("about " + Chat.ownWord(turn), id(turn), Feedback.Type.LIKE);
            case 7 -> {
                if (!forgotten.isEmpty()) {
                    kept.add(0, forgotten.remove(0));
                    ada.remember(memory(kept.get(0), random).build());
                }
            }
            case 8 -> {
                if (random.nextInt(3) == 0) {
                    ada.compact();
                } else {
                    ada.profile().zone(ZoneId.of(random.nextBoolean() ? "Asia/Tokyo" : "America/Lima"));
                }
            }
            case 9, 10, 11 -> editProfile(ada.profile(), random);
            default -> {
                Integer doomed = random.nextBoolean() ? turn : other;
                kept.remove(doomed);
                forgotten.add(doomed);
                ada.forget(id(doomed));
            }
        }
    }

    /** A correction quotes its source, and so has to go with it. */
    private static void editProfile(Profile profile, Random random) {
        List<Profile.Entry> entries = profile.entries().stream()
                .filter(entry -> entry.sources().size() == 1)
                .toList();
        if (!entries.isEmpty()) {
            Profile.Entry entry = entries.get(random.nextInt(entries.size()));
            switch (random.nextInt(3)) {
                case 0 -> profile.pin(entry.id());
                case 1 -> profile.dismiss(entry.id());
                default -> profile.correct(entry.id(), "I am fond of " + ownWords(entry.text()) + ".");
            }
        }
    }

    private void remember(MemorySpace ada, int count, Random random) {
        List<Integer> turns = IntStream.range(next, next += count).boxed().toList();
        kept.addAll(turns);
        ada.rememberAll(turns.stream().map(turn -> memory(turn, random).build()).toList());
    }

    private static Memory.Builder memory(int turn, Random random) {
        Memory plain = Chat.turn(turn);
        String own = Chat.ownWord(turn);
        String said = plain.text() + SAYINGS.get(random.nextInt(SAYINGS.size())).replace("OWN", own);
        return plain.toBuilder()
                .speaker(random.nextInt(10) == 0 ? own : plain.speaker())
                .session(random.nextInt(10) == 0 ? own : plain.session())
                .tags(random.nextInt(4) == 0 ? List.of(own) : List.of())
                .metadata(own, own)
                .id(id(turn))
                .time(plain.time().plus(Duration.ofMinutes(40L * turn)))
                .text((said + " ").repeat(random.nextInt(12) == 0 ? 20 : 1))
                .key(random.nextInt(8) == 0 ? "key" + random.nextInt(2) : "")
                .searchable(random.nextInt(15) > 0);
    }

    /** All that follows from the journal. Built-in summaries do not, since they lag as they please. */
    private static List<String> shown(Larch larch) {
        MemorySpace ada = larch.space("ada");
        assertThat(ada.check()).isEmpty();
        return Stream.of(
                        Stream.of(Seen.shape(ada)),
                        Seen.summaries(ada).lines().filter(line -> line.startsWith("Prose")),
                        ada.export()
                                .map(memory -> List.of(
                                                memory.id(),
                                                memory.version(),
                                                memory.tags(),
                                                memory.links(),
                                                memory.feedback())
                                        .toString()),
                        ada.list(Filter.all()).map(Memory::id),
                        Stream.concat(ada.profile().entries().stream(), ada.profile().dismissed().stream())
                                .map(entry -> List.of(entry.text(), entry.sources(), entry.pinned())
                                        .toString()))
                .flatMap(lines -> lines)
                .toList();
    }

    private List<String> replayed() throws IOException {
        Path copy = Files.createTempDirectory(scratch, "copy");
        Seen.copy(store, copy);
        Files.delete(Seen.file(copy, "manifest"));
        try (Larch larch = quoting().readOnly(true).open(copy)) {
            return shown(larch);
        }
    }

    private void assertInNoFile() throws IOException {
        Set<Integer> found = new TreeSet<>();
        for (String bytes : Seen.bytes(store).values()) {
            OWN_WORD.matcher(bytes).results().forEach(word -> found.add(Integer.valueOf(word.group(1))));
        }
        // Where two chunks of the index meet, the halves of two words may spell a third.
        assertThat(found).containsAll(kept).noneMatch(forgotten::contains);
    }

    @Test
    @Tag("slow")
    void whatOneErasureWritesDoesNotGrowWithTheSpace() throws IOException {
        long small = bytesToErase(300);
        long large = bytesToErase(3000);

        assertThat(large).isLessThan(3 * small).isLessThan(1_000_000);
    }

    /** Counts the pages that differ after a process has opened the store, forgotten one memory and closed it. */
    private long bytesToErase(int size) throws IOException {
        store = scratch.resolve("of" + size);
        try (Larch larch = builder().executor(never -> {}).open(store)) {
            larch.space("ada").rememberAll(Chat.turns(0, size));
        }
        Map<Path, String> before = Seen.bytes(store);
        try (Larch larch = builder().executor(never -> {}).open(store)) {
            larch.space("ada").forget(Chat.id(100));
        }
        int page = 4096;
        long written = 0;
        for (Map.Entry<Path, String> file : Seen.bytes(store).entrySet()) {
            String now = file.getValue();
            assertThat(now.contains(Chat.ownWord(100))).isFalse();
            for (int at = 0; at < now.length(); at += page) {
                int length = Math.min(page, now.length() - at);
                written += now.regionMatches(at, before.getOrDefault(file.getKey(), ""), at, length) ? 0 : page;
            }
        }
        return written;
    }

    /** The trees are outlined as they grow, so the first purge finds few rows to write and a replay joins several. */
    @Test
    @Tag("slow")
    void theOutlinesOfALargeSpaceAddUpToItsTrees() throws IOException {
        Larch.Builder builder =
                builder().embedder(new ScriptedEmbedder("wide", 384)).executor(never -> {});
        try (Larch larch = builder.open(store)) {
            larch.space("ada").rememberAll(Chat.turns(0, 4200));
            larch.space("ada").rememberAll(Chat.turns(4200, 4250));
        }
        long before = Files.size(Seen.file(store, "journal"));
        try (Larch larch = builder.open(store)) {
            larch.space("ada").forget(List.of(Chat.id(3), Chat.id(4210)));
        }
        assertThat(Files.size(Seen.file(store, "journal")) - before).isBetween(100L, 10_000L);
        String shape;
        try (Larch larch = builder.open(store)) {
            larch.space("ada")
                    .rememberAll(Chat.turns(4250, 4500).stream()
                            .map(turn -> turn.speaker().equals("Ada")
                                    ? turn
                                    : turn.toBuilder().speaker("").session("").build())
                            .toList());
            shape = Seen.shape(larch.space("ada"));
        }
        Files.delete(Seen.file(store, "manifest"));
        try (Larch larch = builder.open(store)) {
            assertThat(Seen.shape(larch.space("ada"))).isEqualTo(shape);
            assertThat(larch.space("ada").check()).isEmpty();
        }
    }

    @Test
    void aJournalAtASizeLimitIsCompactedNowAndThenAndStaysBounded() throws IOException {
        fill(40);
        List<Long> lengths = new ArrayList<>();
        for (int turn = 40; turn < 140; turn += 10) {
            lengths.add(Files.size(Seen.file(store, "journal")));
            try (Larch larch = builder().executor(never -> {}).sizeLimit(40).open(store)) {
                Chat.turns(turn, turn + 10).forEach(larch.space("ada")::remember);
            }
        }
        assertThat(lengths).allMatch(length -> length < 3 * lengths.get(0));
        assertThat(IntStream.range(1, lengths.size())
                        .filter(i -> lengths.get(i) < lengths.get(i - 1))
                        .count())
                .as("compactions")
                .isBetween(2L, 3L);
    }
}
