package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.larch.Larch;
import dev.larch.Memory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Kills real writers with SIGKILL. {@code engine/soak} runs this with many more kills and a fresh seed. */
class CrashTest extends Fixture {
    private static final int KILLS = Integer.getInteger("larch.kills", 4);
    private static final long SEED = Long.getLong("larch.seed", 1);
    private static final int KILLS_PER_STORE = Math.min(5, (KILLS + 1) / 2);

    private enum Phase {
        INSERT("persistence.space.OpenSpace", "commit"),
        RECOVERY("persistence.space.CatchUp", "accept"),
        MAP_GROWTH("persistence.nodes.MapChain", "grow"),
        COMPACTION("persistence.space.OpenSpace", "tryRewrite"),
        REGROUPING("tree.topic.Regroup", "run"),
        ERASURE("persistence.space.OpenSpace", "deleteFiles"),
        CLOSING("persistence.space.OpenSpaces", "close");

        private final String type;
        private final String method;

        Phase(String type, String method) {
            this.type = "dev.larch.internal." + type;
            this.method = method;
        }
    }

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aKilledWriterLosesNothingThatItAcknowledged() {
        AtomicInteger next = new AtomicInteger();
        Threads.together(2, thread -> {
            for (int first = next.getAndAdd(KILLS_PER_STORE); first < KILLS; first = next.getAndAdd(KILLS_PER_STORE)) {
                int from = first;
                assertDoesNotThrow(() -> killRepeatedly(scratch.resolve("store" + from), from));
            }
        });
        System.out.printf("%d kills with seed %d: nothing was lost%n", KILLS, SEED);
    }

    /** Each child recovers from the kill before. A twin that never crashes shows what the trees should be. */
    private void killRepeatedly(Path store, int first) throws Exception {
        Random random = new Random(SEED + 1000L * first);
        int steps = 0;
        try (Larch twin = builder().requireOffHeap(false).executor(never -> {}).inMemory()) {
            for (int kill = first; kill < Math.min(KILLS, first + KILLS_PER_STORE); kill++) {
                int held = verify(store, killWriter(store, kill, steps, random));
                for (; steps < held; steps++) {
                    Workload.perform(twin, steps);
                }
                try (Larch snapshot =
                        builder().executor(never -> {}).readOnly(true).open(store)) {
                    assertThat(Seen.shape(snapshot.space("ada"))).isEqualTo(Seen.shape(twin.space("ada")));
                }
            }
        }
        recoverAndPurge(store, steps);
    }

    /** Returns how many steps were acknowledged. */
    private int killWriter(Path store, int kill, int firstStep, Random random) throws Exception {
        Phase phase = Phase.values()[kill % Phase.values().length];
        Jvm writer;
        String place;
        try (Ambush ambush = new Ambush(random)) {
            writer = Jvm.start(scratch, Jvm.offHeap(ambush.flag()), Workload.class, store, firstStep);
            try (writer) {
                place = ambush.stopIn(phase.type, phase.method);
            } catch (Exception e) {
                throw new AssertionError("The writer did not get to " + phase + ":\n" + writer.printed(), e);
            }
        }
        assertThat(writer.process().exitValue()).isNotZero();
        assertThat(writer.printed()).doesNotContain("Exception");
        int steps = firstStep
                + (int) writer.printed()
                        .lines()
                        .filter(line -> line.startsWith(Workload.DONE))
                        .count();
        System.out.printf("Seed %d, kill %d: %s, at %s, in step %d%n", SEED, kill + 1, phase, place, steps);
        return steps;
    }

    /** Looks without touching, so that the next child has to recover. Returns how many steps the store holds. */
    private int verify(Path store, int acknowledged) {
        try (Larch larch = builder().readOnly(true).open(store)) {
            Map<String, List<String>> found = new TreeMap<>();
            for (String space : Workload.SPACES) {
                assertThat(larch.space(space).check()).isEmpty();
                found.put(
                        space, larch.space(space).export().map(CrashTest::line).toList());
            }
            assertThat(found)
                    .as("the step in flight is whole or absent")
                    .isIn(lines(acknowledged), lines(acknowledged + 1));
            return found.equals(lines(acknowledged)) ? acknowledged : acknowledged + 1;
        }
    }

    private void recoverAndPurge(Path store, int steps) throws IOException {
        try (Larch larch = builder().open(store)) {
            assertThat(Seen.ids(larch.space("ada")))
                    .hasSameSizeAs(Workload.expected(steps).get("ada"));
        }
        Set<Integer> kept = new TreeSet<>();
        Workload.expected(steps).values().forEach(kept::addAll);
        Set<Integer> inFiles = Seen.bytes(store).values().stream()
                .flatMap(bytes -> Pattern.compile("only(\\d+)x").matcher(bytes).results())
                .map(word -> Integer.valueOf(word.group(1)))
                .filter(turn -> turn < Workload.turnsBefore(steps))
                .collect(Collectors.toSet());
        assertThat(inFiles).as("the turns whose text is in some file").isEqualTo(kept);
    }

    private static Map<String, List<String>> lines(int steps) {
        Map<String, List<String>> lines = new TreeMap<>();
        Workload.expected(steps)
                .forEach((space, turns) -> lines.put(
                        space,
                        turns.stream().map(Chat::turn).map(CrashTest::line).toList()));
        return lines;
    }

    private static String line(Memory memory) {
        return String.join(" ", memory.id(), memory.speaker(), memory.time().toString(), memory.text());
    }
}
