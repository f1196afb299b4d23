package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each indexed filter beside the same test as a plain predicate, which reads every memory. */
class FilterIndexTest {
    private static final List<String> WORDS = List.of("bee", "hive", "wax", "comb", "queen", "drone", "swarm");
    private static final List<Memory.Kind> KINDS = List.of(Memory.Kind.values());

    @RegisterExtension
    final Harness harness = new Harness();

    private final Random random = new Random(1);

    private record Twins(Filter indexed, Predicate<Memory> plain) {}

    @Test
    void filtersAgreeWithAScanThroughUpdatesTagsForgetsAndAReopening(@TempDir Path store) {
        try (Larch larch = harness.builder().forceWrites(false).open(store)) {
            MemorySpace space = larch.space("ada");
            space.rememberAll(IntStream.range(0, 200).mapToObj(this::any).toList());
            change(space);
            compare(space);
            space.compact();
        }
        try (Larch larch = harness.builder().forceWrites(false).open(store)) {
            compare(larch.space("ada"));
            change(larch.space("ada"));
            compare(larch.space("ada"));
        }
    }

    private Memory any(int number) {
        return memory("m" + number, String.join(" ", word(), word(), word(), "only" + number))
                .speaker(List.of("", "Ada", "Ben", "Cy").get(skewed(4)))
                .session(List.of("", "s1", "s2", "s3", "s4").get(skewed(5)))
                .kind(KINDS.get(skewed(3)))
                .tags(List.of("t" + skewed(6)))
                .metadata(Map.of("floor", skewed(6), "serial", "n" + number))
                .time(day(random.nextInt(40)))
                .key(random.nextInt(10) == 0 ? "k" + random.nextInt(4) : "")
                .build();
    }

    private int skewed(int bound) {
        return Math.min(random.nextInt(bound), random.nextInt(bound));
    }

    private String word() {
        return WORDS.get(skewed(WORDS.size()));
    }

    private void change(MemorySpace space) {
        for (int step = 0; step < 90; step++) {
            int number = random.nextInt(200);
            Memory stored = space.get("m" + number).orElse(null);
            if (stored == null || step % 3 == 0) {
                space.remember(any(number));
            } else if (step % 3 == 1) {
                space.remember(stored.toBuilder()
                        .history(List.of())
                        .tags(List.of("t5"))
                        .build());
            } else {
                space.forget(List.of(stored.id()));
            }
            if (step % 30 == 0) {
                space.awaitSummaries();
            }
        }
        assertThat(space.check()).isEmpty();
    }

    private Twins twins(int which) {
        Filter all = Filter.all();
        int value = random.nextInt(6);
        Instant from = day(random.nextInt(40));
        Instant until = from.plusSeconds(86_400L * (1 + value));
        String serial = "n" + random.nextInt(200);
        String phrase = word() + " " + word();
        Memory.Kind kind = KINDS.get(value % 3);
        return switch (which) {
            case 0 -> new Twins(all.speaker("Cy", "Dee"), m -> m.speaker().equals("Cy"));
            case 1 ->
                new Twins(
                        all.session("", "s" + value),
                        m -> List.of("", "s" + value).contains(m.session()));
            case 2 -> new Twins(all.kind(kind), m -> m.kind() == kind);
            case 3 -> new Twins(all.tag("t" + value), m -> m.tags().contains("t" + value));
            case 4 ->
                new Twins(
                        all.metadata("floor", (double) value),
                        m -> m.metadata().get("floor").equals((long) value));
            case 5 ->
                new Twins(
                        all.metadata("serial", serial),
                        m -> m.metadata().get("serial").equals(serial));
            case 6 ->
                new Twins(
                        all.from(from).until(until),
                        m -> !m.time().isBefore(from) && m.time().isBefore(until));
            case 7 -> new Twins(all.phrase(phrase), m -> (" " + m.text()).contains(" " + phrase + " "));
            case 8 -> new Twins(all.matching(m -> m.id().length() == 4), m -> m.id().length() == 4);
            default -> {
                Predicate<Memory> tagged = all.tag("t5").condition().orElseThrow();
                yield new Twins(
                        all.matching(
                                tagged.or(all.metadata("floor", 4).condition().orElseThrow())),
                        m -> m.tags().contains("t5")
                                || m.metadata().get("floor").equals(4L));
            }
        };
    }

    private void compare(MemorySpace space) {
        for (int which = 0; which < 20; which++) {
            Twins first = twins(which % 10);
            Twins second = which < 10
                    ? new Twins(Filter.all(), any -> true)
                    : twins(List.of(2, 3, 8).get(which % 3));
            Filter indexed =
                    second.indexed().condition().map(first.indexed()::matching).orElse(first.indexed());
            compare(space, indexed, Filter.all().matching(first.plain().and(second.plain())));
        }
    }

    private void compare(MemorySpace space, Filter indexed, Filter plain) {
        List<String> expected = ids(space.list(plain));
        assertThat(ids(space.list(indexed))).isEqualTo(expected);
        assertThat(space.count(indexed)).isEqualTo(expected.size());
        assertThat(space.latest(indexed, 7)).isEqualTo(space.latest(plain, 7));
        assertThat(paged(space, indexed)).isEqualTo(expected);
        assertThat(ids(space.wouldForget(indexed).stream())).isEqualTo(ids(space.wouldForget(plain).stream()));
        Query.Builder query = Query.builder(word() + " " + word()).mode(Query.Mode.FLAT_HYBRID);
        query = random.nextBoolean() ? query : query.asOf(day(30));
        assertThat(ids(space.recall(query.filter(indexed).build())))
                .isEqualTo(ids(space.recall(query.filter(plain).build())));
    }

    private static List<String> paged(MemorySpace space, Filter filter) {
        List<String> found = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            Page page = space.list(filter, cursor, 9);
            found.addAll(ids(page.memories().stream()));
            cursor = page.next().orElse(null);
        }
        return found;
    }

    @Test
    void valuesAreToldApartByTypeAndNumbersByValue() {
        BigDecimal long1 = new BigDecimal("1." + "0".repeat(40) + "1");
        BigDecimal long2 = new BigDecimal("1." + "0".repeat(40) + "2");
        // The two lists have one hash code.
        List<Object> values = List.of(1, "1", true, "true", long1, long2, List.of("Aa"), List.of("BB"), "\ud800", "?");
        MemorySpace space = harness.space();
        for (int i = 0; i < values.size(); i++) {
            space.remember(memory("m" + i, "A note.")
                    .metadata(Map.of("v", values.get(i)))
                    .build());
        }

        for (int i = 0; i < values.size(); i++) {
            assertThat(ids(space.list(Filter.all().metadata("v", values.get(i)))))
                    .containsExactly("m" + i);
        }
        assertThat(ids(space.list(Filter.all().metadata("v", new BigDecimal("1." + "0".repeat(50))))))
                .containsExactly("m0");
    }

    @Test
    void aTestOfOnesOwnReadsOnlyWhatPassesTheRest() {
        MemorySpace space = harness.space();
        space.rememberAll(IntStream.range(0, 60).mapToObj(this::any).toList());
        List<String> read = new ArrayList<>();
        Filter filter = Filter.all().matching(memory -> read.add(memory.id())).metadata("serial", "n7");

        space.recall(Query.builder("bee hive").filter(filter).build());
        assertThat(space.count(filter)).isEqualTo(1);

        assertThat(read).containsOnly("m7");
    }
}
