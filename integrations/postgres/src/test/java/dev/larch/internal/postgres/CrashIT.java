package dev.larch.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.testing.WordEmbedder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Three JVMs write, forget and compact in the same spaces, while they are killed and the database crashes. */
class CrashIT {
    private static final int NOTES_PER_PROCESS = 1_000_000;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @TempDir
    Path disks;

    private final List<Replica> started = new ArrayList<>();

    @Test
    void everyAcknowledgedMemoryIsThereOnceAndAllReplicasAgree() throws IOException {
        List<Replica> running = new ArrayList<>(List.of(start("0"), start("1"), start("2")));
        for (int round = 0; round < 3; round++) {
            awaitMore(running, "written", 20);
            running.get(round).kill();
            running.set(round, start(round == 1 ? "empty" : "" + round));
            if (round != 1) {
                awaitMore(running, "written", 5);
                sandbox.server("crash");
                try {
                    // One outage is shorter than the time-out, and one is longer.
                    awaitMore(running, "failed", round == 0 ? 0 : 1);
                } finally {
                    sandbox.server("start");
                }
            }
        }
        awaitMore(running, "written", 20);
        running.forEach(replica -> replica.order("stopped"));
        running.forEach(replica -> replica.order("holds"));

        Larch cold = sandbox.closing(Larch.builder()
                .embedder(new WordEmbedder())
                .database(sandbox.source())
                .open(disks.resolve("cold")));
        int digest = ReplicaProcess.digest(cold);
        assertThat(running)
                .allSatisfy(replica -> assertThat(replica.reported("holds")).containsExactly(digest));
        for (String space : ReplicaProcess.SPACES) {
            List<String> kept = new ArrayList<>(texts("written", space));
            kept.removeAll(texts("forgetting", space));
            assertThat(cold.space(space).export().map(Memory::text))
                    .doesNotHaveDuplicates()
                    .containsAll(kept)
                    .doesNotContainAnyElementsOf(texts("forgotten", space))
                    .isSubsetOf(texts("writing", space));
            assertThat(cold.space(space).check()).isEmpty();
        }
    }

    private List<String> texts(String step, String space) {
        return started.stream()
                .flatMap(replica -> replica.reported(step).stream())
                .filter(note -> ReplicaProcess.spaceOf(note).equals(space))
                .map(Contents::sentence)
                .toList();
    }

    private static void awaitMore(List<Replica> replicas, String step, int more) {
        List<Integer> before =
                replicas.stream().map(replica -> replica.reported(step).size()).toList();
        for (int i = 0; i < replicas.size(); i++) {
            replicas.get(i).await(step, before.get(i) + more);
        }
    }

    private Replica start(String disk) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-opens") || flag.startsWith("--add-exports"))
                .forEach(command::add);
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), ReplicaProcess.class.getName()));
        command.addAll(List.of(disks.resolve(disk).toString(), "" + started.size() * NOTES_PER_PROCESS));
        Path log = disks.resolve("log" + started.size());
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().put(ReplicaProcess.URL, sandbox.url());
        Replica replica = sandbox.closing(new Replica(builder.start(), log));
        started.add(replica);
        return replica;
    }

    private final class Replica implements AutoCloseable {
        private final Process process;
        private final Path log;
        private final List<String[]> reports = new CopyOnWriteArrayList<>();
        private final Thread listener;

        Replica(Process process, Path log) {
            this.process = process;
            this.log = log;
            listener =
                    new Thread(() -> process.inputReader(UTF_8).lines().forEach(line -> reports.add(line.split(" "))));
            listener.start();
        }

        List<Integer> reported(String step) {
            return reports.stream()
                    .filter(report -> report[0].equals(step))
                    .map(report -> Integer.valueOf(report[1]))
                    .toList();
        }

        void await(String step, int count) {
            Disks.eventually(
                    "a replica reported " + step,
                    () -> !listener.isAlive() || reported(step).size() >= count);
            assertThat(reported(step)).as(this::log).hasSizeGreaterThanOrEqualTo(count);
        }

        void order(String answer) {
            try {
                process.getOutputStream().write('\n');
                process.getOutputStream().flush();
            } catch (IOException e) {
                throw new AssertionError(log(), e);
            }
            await(answer, 1);
        }

        private String log() {
            try {
                return Files.readString(log);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }

        /** Through the handle, which leaves the pipe open for the last reports. */
        void kill() {
            process.toHandle().destroyForcibly();
            process.onExit().join();
        }

        @Override
        public void close() {
            kill();
            assertThat(log()).doesNotContain(sandbox.source().getPassword());
        }
    }
}
