package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Feedback;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Signal;
import dev.larch.testing.WordEmbedder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The weights that a space learns from feedback are stored nowhere, and every replica must arrive at the same. */
class LearningIT {
    /** The fewest that teach anything. */
    private static final int RATED = 16;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @TempDir
    Path disks;

    private MemorySpace replica(String disk) {
        Larch.Builder builder = Larch.builder()
                .embedder(new WordEmbedder())
                .clock(Clock.fixed(Instant.parse("2025-06-01T12:00:00Z"), ZoneOffset.UTC))
                .executor(work -> {});
        return sandbox.closing(builder.database(sandbox.source()).open(disks.resolve(disk)))
                .space("ada");
    }

    private static String question(int n) {
        return "What about Ada and thing%d place%d?".formatted(n, n);
    }

    private static Memory turn(String id, String speaker, String text) {
        return Memory.builder().id(id).speaker(speaker).session(id).text(text).build();
    }

    private static List<Double> learnedShares(MemorySpace space) {
        return space.recall(question(RATED)).hits().stream()
                .map(hit -> hit.signals().getOrDefault(Signal.FEEDBACK, 0.0))
                .toList();
    }

    @Test
    void replicasLearnAndUnlearnTogether() {
        List<MemorySpace> replicas = List.of(replica("a"), replica("b"));
        replicas.get(0)
                .rememberAll(IntStream.rangeClosed(0, RATED)
                        .boxed()
                        .flatMap(n -> Stream.of(
                                turn("own" + n, "Ada", "Saw thing%d there.".formatted(n)),
                                turn(
                                        "right" + n,
                                        "Ben",
                                        "Fixed thing%d, and thing%d place%d.".formatted(n + 100, n, n + 100))))
                        .toList());
        for (int n = 0; n < RATED; n++) {
            replicas.get(n % 2).feedback(question(n), "right" + n, Feedback.Type.LIKE);
        }

        List<Double> learned = learnedShares(replicas.get(0));
        assertThat(learned).anyMatch(share -> share != 0).isEqualTo(learnedShares(replicas.get(1)));
        replicas.get(0).compact();
        assertThat(learnedShares(replica("late"))).isEqualTo(learned);

        replicas.get(0).forget("right3");
        assertThat(learnedShares(replicas.get(1))).containsOnly(0.0);
    }
}
