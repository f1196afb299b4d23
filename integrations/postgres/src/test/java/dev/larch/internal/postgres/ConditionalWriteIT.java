package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.testing.WordEmbedder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What one replica has read, a version or a cursor, means the same to another. */
class ConditionalWriteIT {
    private static final int STEPS = 25;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @TempDir
    Path disks;

    private MemorySpace replica(String disk) {
        Larch.Builder builder = Larch.builder().embedder(new WordEmbedder()).executor(work -> {});
        return sandbox.closing(builder.database(sandbox.source()).open(disks.resolve(disk)))
                .space("ada");
    }

    private static void count(MemorySpace space) {
        for (int done = 0; done < STEPS; ) {
            Memory read = space.get("count").orElseThrow();
            String next = String.valueOf(Integer.parseInt(read.text()) + 1);
            try {
                space.remember(Memory.builder().id("count").text(next).build(), read.version());
                done++;
            } catch (LarchException e) {
                assertThat(e.reason()).isEqualTo(LarchException.Reason.OTHER_VERSION);
            }
        }
    }

    @Test
    void replicasThatCountTogetherLoseNoStep() {
        List<MemorySpace> replicas = Stream.of("a", "b", "c").map(this::replica).toList();
        replicas.get(0).remember(Memory.builder().id("count").text("0").build(), 0);

        replicas.stream()
                .map(space -> CompletableFuture.runAsync(() -> count(space), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(replicas)
                .allSatisfy(space ->
                        assertThat(space.get("count").orElseThrow().text()).isEqualTo(String.valueOf(3 * STEPS)));
    }

    @Test
    void aListingGoesOnAtAReplicaThatNeverSawWhatWasForgotten() {
        MemorySpace first = replica("first");
        first.rememberAll(IntStream.range(0, 6)
                .mapToObj(i -> Memory.builder().id("m" + i).text("Note " + i).build())
                .toList());
        String cursor = first.list(Filter.all(), "", 3).next().orElseThrow();
        first.forget(List.of("m0", "m2"));
        first.compact();

        assertThat(replica("second").list(Filter.all(), cursor, 10).memories())
                .map(Memory::id)
                .containsExactly("m3", "m4", "m5");
    }
}
