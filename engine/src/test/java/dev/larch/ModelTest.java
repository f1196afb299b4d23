package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.memory;
import static dev.larch.Harness.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random operations on a store in files, against a map of lists. */
class ModelTest {
    private static final int STEPS = 250;

    private record Stored(Memory memory, int arrival) {}

    @TempDir
    Path directory;

    private final Harness harness = new Harness();
    private final Map<String, List<Stored>> model = new HashMap<>();
    private int arrivals;
    private Larch larch;

    private MemorySpace open() {
        larch = harness.builder()
                .forceWrites(false)
                .timeFanOut(3)
                .summarizer(request -> String.join(" ", request.parts()))
                .open(directory.resolve("store"));
        return larch.space("ada");
    }

    @AfterEach
    void close() {
        larch.close();
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void aSpaceAgreesWithASimpleModel(long seed) {
        Random random = new Random(seed);
        MemorySpace space = open();
        for (int step = 0; step < STEPS; step++) {
            String id = "m" + random.nextInt(80);
            int dice = random.nextInt(100);
            if (dice < 70) {
                remember(space, randomMemory(id, random));
            } else if (dice < 82 && model.remove(id) != null) {
                space.forget(id);
            } else if (dice < 88) {
                harness.clock.advance(Duration.ofHours(1));
            } else if (dice < 93) {
                space.awaitSummaries();
            } else if (dice < 96) {
                List<String> shape = shape(space);
                if (dice == 93) {
                    space.compact();
                }
                larch.close();
                space = open();
                assertThat(shape(space)).isEqualTo(shape);
            }
            if (step % 10 == 9) {
                compare(space, day(1 + random.nextInt(12)));
            }
        }
    }

    private Memory randomMemory(String id, Random random) {
        Memory.Builder memory = memory(
                id,
                "Token" + arrivals + "x is about thing" + random.nextInt(5) + " and place" + random.nextInt(9)
                        + ", which matters. ".repeat(random.nextInt(20) == 0 ? 120 : 2));
        return memory.time(day(1 + random.nextInt(10)).plusSeconds(600L * random.nextInt(8)))
                .session(random.nextBoolean() ? "" : "s" + random.nextInt(4))
                .speaker(random.nextBoolean() ? "" : "Ada")
                .key(random.nextInt(5) == 0 ? "k" + random.nextInt(3) : "")
                .searchable(random.nextInt(10) > 0)
                .expires(random.nextInt(8) == 0 ? harness.clock.instant().plusSeconds(5_000) : null)
                .build();
    }

    private void remember(MemorySpace space, Memory memory) {
        List<Stored> versions = model.computeIfAbsent(memory.id(), id -> new ArrayList<>());
        versions.add(new Stored(memory.toBuilder().version(versions.size() + 1).build(), arrivals++));
        assertThat(space.remember(memory))
                .isEqualTo(versions.get(versions.size() - 1).memory());
    }

    private static final Comparator<Stored> IN_ORDER = Comparator.<Stored, Instant>comparing(
                    stored -> stored.memory().time())
            .thenComparingInt(Stored::arrival);

    /** Of each id the last version that had been said by then; of each key the latest of those; unless it has expired. */
    private List<Memory> holding(Instant at) {
        List<Stored> said = model.values().stream()
                .flatMap(versions ->
                        versions.stream()
                                .filter(stored -> !stored.memory().time().isAfter(at))
                                .reduce((a, b) -> b)
                                .stream())
                .sorted(IN_ORDER)
                .toList();
        return said.stream()
                .filter(stored -> stored.memory().key().isEmpty()
                        || said.stream()
                                .noneMatch(other -> other.memory()
                                                .key()
                                                .equals(stored.memory().key())
                                        && IN_ORDER.compare(other, stored) > 0))
                .map(Stored::memory)
                .filter(memory -> memory.expires().map(at::isBefore).orElse(true))
                .toList();
    }

    private void compare(MemorySpace space, Instant earlier) {
        List<Memory> current = holding(harness.clock.instant());
        assertThat(space.list(Filter.all())).containsExactlyElementsOf(current);
        assertThat(space.export()
                        .map(memory -> memory.id() + "/" + memory.history().size()))
                .containsExactlyInAnyOrderElementsOf(model.entrySet().stream()
                        .map(entry -> entry.getKey() + "/" + (entry.getValue().size() - 1))
                        .toList());
        for (Query.Mode mode : List.of(Query.Mode.FLAT, Query.Mode.TREE)) {
            Query.Builder all = Query.builder("thing1").mode(mode).k(1_000).without(Set.of(Signal.REPEATS));
            assertThat(recalled(space, all))
                    .containsExactlyInAnyOrderElementsOf(
                            current.stream().filter(Memory::searchable).toList());
            assertThat(recalled(space, all.asOf(earlier)))
                    .containsExactlyInAnyOrderElementsOf(
                            holding(earlier).stream().filter(Memory::searchable).toList());
        }
        Set<String> quotable = tokens(current.stream().map(Memory::text));
        assertThat(quotable)
                .containsAll(tokens(nodes(space).stream().map(node -> node.label() + " " + node.summary())));
        assertThat(space.check()).isEmpty();
    }

    private static Stream<Memory> recalled(MemorySpace space, Query.Builder query) {
        return space.recall(query.build()).hits().stream()
                .map(hit -> hit.memory().orElseThrow());
    }

    private static Set<String> tokens(Stream<String> texts) {
        return texts.flatMap(text -> Pattern.compile("Token\\d+x").matcher(text).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private static List<String> shape(MemorySpace space) {
        return nodes(space).stream().map(node -> node.id() + "/" + node.size()).toList();
    }
}
