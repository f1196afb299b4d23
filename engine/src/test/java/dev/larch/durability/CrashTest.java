package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.Memory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Kills real writers with SIGKILL. {@code engine/soak} runs this with many more kills and a fresh seed. */
class CrashTest extends Fixture {
    private static final int KILLS = Integer.getInteger("larch.kills", 2);
    private static final long SEED = Long.getLong("larch.seed", 1);
    private static final int KILLS_PER_STORE = Math.min(5, (KILLS + 1) / 2);

    private static final int MOST_STEPS = 600;

    private final List<String> flags = new ArrayList<>(Jvm.offHeap());
    private final Map<Workload.Step, Integer> killsByStep = new ConcurrentSkipListMap<>();

    /** A method to be killed in, during one of its next so many calls. */
    private enum Phase {
        WRITE("persistence.space.OpenSpace", "commit", 10),
        RECOVERY("persistence.space.CatchUp", "accept", 10),
        MAP_GROWTH("persistence.nodes.MapChain", "grow", 1),
        COMPACTION("persistence.space.LeasedState", "tryRewrite", 2),
        REGROUPING("tree.topic.Regroup", "run", 1),
        ERASURE("persistence.space.OpenSpace", "deleteFiles", 1),
        CLOSING("persistence.space.OpenSpaces", "close", 3),
        FORCE("persistence.journal.FileJournal", "forceAll", 10),
        SWITCH("persistence.journal.FileJournal", "switchTo", 3),
        TALLY("persistence.directory.JournalTally", "write", 10),
        SUMMARIES("derive.Derivations", "await", 1),
        BACKUP("persistence.space.SpaceStore", "copyTo", 1),
        REEMBEDDING("write.Reembedding", "run", 1),
        REPAIR("persistence.directory.DirectorySalvage", "replace", 1),
        FORGETTING("state.Applier", "forget", 3),
        REDACTION("persistence.journal.FileJournal", "redact", 1),
        SAVING_OVERWRITES("persistence.journal.Overwrites", "save", 1),
        OVERWRITING("persistence.journal.Overwrites", "writeOver", 3),
        PATCHING_THE_INDEX("persistence.nodes.IndexWriter", "zero", 3),
        ENDING_A_PURGE("persistence.space.Purge", "endPurge", 1);

        private final String type;
        private final String method;
        private final int calls;

        Phase(String type, String method, int calls) {
            this.type = "dev.larch.internal." + type;
            this.method = method;
            this.calls = calls;
        }

        static Phase of(int kill) {
            return values()[kill % values().length];
        }

        /** Whether its method may run during a backup. Only a copy that a kill can hit is worth its third of the time. */
        boolean copies() {
            return switch (this) {
                case ERASURE,
                        SUMMARIES,
                        REPAIR,
                        FORGETTING,
                        REDACTION,
                        SAVING_OVERWRITES,
                        OVERWRITING,
                        PATCHING_THE_INDEX,
                        ENDING_A_PURGE -> false;
                default -> true;
            };
        }
    }

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aKilledWriterLosesNothingThatItAcknowledged() throws IOException, InterruptedException {
        if (KILLS >= Phase.values().length) {
            flags.addAll(Jvm.rehearsed(scratch, Workload.class, scratch.resolve("rehearsal"), 0, 20, true));
        }
        AtomicInteger next = new AtomicInteger();
        Threads.together(2, thread -> {
            for (int first = next.getAndAdd(KILLS_PER_STORE); first < KILLS; first = next.getAndAdd(KILLS_PER_STORE)) {
                int from = first;
                assertDoesNotThrow(() -> killRepeatedly(scratch.resolve("store" + from), from));
            }
        });
        System.out.println("Kills by the step in flight: " + killsByStep);
        System.out.printf("%d kills with seed %d: nothing was lost%n", KILLS, SEED);
    }

    /** Each child recovers from the kill before. A twin that never crashes shows what the trees should be. */
    private void killRepeatedly(Path store, int first) throws Exception {
        Random random = new Random(SEED + 1000L * first);
        int steps = 0;
        try (Larch twin = builder().requireOffHeap(false).executor(never -> {}).inMemory()) {
            for (int kill = first; kill < Math.min(KILLS, first + KILLS_PER_STORE); kill++) {
                int acknowledged = killWriter(store, kill, steps, random);
                if (Phase.of(kill).copies()) {
                    verifyBackup(store, acknowledged);
                }
                Path sound = Workload.kind(acknowledged) == Workload.Step.REPAIR ? repairedCopy(store, kill) : store;
                // It is looked at without being touched, so that the next child has to recover.
                try (Larch snapshot =
                        builder().executor(never -> {}).readOnly(true).open(sound)) {
                    for (int held = stepsHeld(snapshot, acknowledged); steps < held; steps++) {
                        Workload.perform(twin, steps);
                    }
                    assertThat(Seen.shape(snapshot.space("ada"))).isEqualTo(Seen.shape(twin.space("ada")));
                    if (Workload.kind(steps) == Workload.Step.REEMBED
                            && Files.notExists(Workload.backup(store, steps))) {
                        // The next child starts with the copy that this one left out.
                        snapshot.backup(Workload.backup(store, steps));
                    }
                }
            }
        }
        recoverAndPurge(store, steps);
    }

    /** Returns how many steps were acknowledged. */
    private int killWriter(Path store, int kill, int firstStep, Random random) throws Exception {
        Phase phase = Phase.of(kill);
        Jvm writer;
        String place;
        try (Ambush ambush = new Ambush(random)) {
            List<String> ambushed =
                    Stream.concat(flags.stream(), Stream.of(ambush.flag())).toList();
            writer = Jvm.start(scratch, ambushed, Workload.class, store, firstStep, MOST_STEPS, phase.copies());
            try (writer) {
                place = ambush.stopIn(phase.type, phase.method, phase.calls);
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
        System.out.printf(
                "Seed %d, kill %d: %s, at %s, in step %d (%s)%n",
                SEED, kill + 1, phase, place, steps, Workload.kind(steps));
        killsByStep.merge(Workload.kind(steps), 1, Integer::sum);
        return steps;
    }

    private static int stepsHeld(Larch larch, int acknowledged) {
        Map<String, List<String>> found = lines(larch);
        assertThat(found)
                .as("the step in flight is whole or absent")
                .isIn(lines(acknowledged), lines(acknowledged + 1));
        return found.equals(lines(acknowledged)) ? acknowledged : acknowledged + 1;
    }

    /** The step that repairs damages the journal first, and no other step may leave anything to repair. */
    private Path repairedCopy(Path store, int kill) throws IOException {
        Path copy = scratch.resolve("repaired" + kill);
        Seen.copy(store, copy);
        try (Larch larch = builder().open(copy)) {
            larch.repair("ada");
        }
        return copy;
    }

    /** A backup that was killed is whole or refuses to open, and a change of its embedder can be finished. */
    private void verifyBackup(Path store, int step) throws IOException {
        Path backup = Workload.backup(store, step);
        Path aside = Files.createTempDirectory(scratch, "backup").resolve("store");
        if (Workload.kind(step) == Workload.Step.BACKUP && Files.exists(backup)) {
            Files.move(backup, aside);
            try (Larch larch = builder().readOnly(true).open(aside)) {
                assertThat(lines(larch)).isEqualTo(lines(Files.exists(aside.resolve("larch.store")) ? step : 0));
            } catch (LarchException e) {
                assertThat(e).hasMessageContaining("a backup that has not finished");
            }
        } else if (Workload.kind(step) == Workload.Step.REEMBED) {
            Seen.copy(backup, aside);
            Workload.otherEmbedder().reembed(aside, done -> {});
            try (Larch larch = Workload.otherEmbedder().readOnly(true).open(aside)) {
                assertThat(lines(larch)).isEqualTo(lines(step));
            }
        }
    }

    private void recoverAndPurge(Path store, int steps) throws IOException {
        try (Larch larch = builder().open(store)) {
            if (Workload.kind(steps) == Workload.Step.REPAIR) {
                larch.repair("ada");
            }
            assertThat(lines(larch)).isEqualTo(lines(steps));
        }

        Set<Integer> kept = new TreeSet<>();
        Workload.expected(steps).values().forEach(turns -> kept.addAll(turns.keySet()));
        Set<Integer> inFiles = Seen.bytes(store).values().stream()
                .flatMap(bytes -> Pattern.compile("only(\\d+)x").matcher(bytes).results())
                .map(word -> Integer.valueOf(word.group(1)))
                .filter(turn -> turn < steps * Workload.BATCH)
                .collect(Collectors.toSet());
        assertThat(inFiles).as("the turns whose text is in some file").isEqualTo(kept);
    }

    private static Map<String, List<String>> lines(int steps) {
        Map<String, List<String>> lines = new TreeMap<>();
        Workload.expected(steps)
                .forEach((space, turns) -> lines.put(
                        space, turns.values().stream().map(CrashTest::line).toList()));
        return lines;
    }

    private static Map<String, List<String>> lines(Larch larch) {
        Map<String, List<String>> lines = new TreeMap<>();
        for (String space : Workload.SPACES) {
            assertThat(larch.space(space).check()).isEmpty();
            lines.put(space, larch.space(space).export().map(CrashTest::line).toList());
        }
        return lines;
    }

    private static String line(Memory memory) {
        return List.of(
                        memory.id(),
                        memory.version(),
                        memory.speaker(),
                        memory.time(),
                        memory.text(),
                        memory.payload().map(bytes -> bytes.length),
                        memory.links(),
                        memory.feedback().size())
                .toString();
    }
}
