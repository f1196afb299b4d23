package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Prints how each operation's cost grows with ten times the input. It fails on allocation, which does not depend on
 * the machine; processor time is only reported.
 */
class ScalingCheck extends Fixture {
    private static final ThreadMXBean THREAD = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Map<String, Cost> costs;
    private int stores;

    private record Cost(long nanos, long bytes) {}

    @Test
    void tenTimesTheInputCostsAboutTenTimesAsMuch() throws IOException {
        measureAll(3);
        Map<String, Cost> usual = measureAll(1);
        Map<String, Cost> tenfold = measureAll(10);
        usual.forEach((what, cost) -> System.out.printf(
                "| %s | %.0f ms | %.0f ms | %.1f | %.1f |%n",
                what,
                cost.nanos() / 1e6,
                tenfold.get(what).nanos() / 1e6,
                (double) tenfold.get(what).nanos() / cost.nanos(),
                (double) tenfold.get(what).bytes() / cost.bytes()));
        usual.forEach(
                (what, cost) -> assertThat(tenfold.get(what).bytes()).as(what).isLessThan(20 * cost.bytes()));
    }

    private Map<String, Cost> measureAll(int scale) throws IOException {
        costs = new LinkedHashMap<>();
        measureManyMemories(2000 * scale);
        String text = Chat.turns(0, 4000 * scale).stream().map(Memory::text).collect(Collectors.joining(" "));
        Map<String, Integer> metadata =
                IntStream.range(0, 1000 * scale).boxed().collect(Collectors.toMap(i -> "key" + i, i -> i));
        try (Larch larch = fresh(384).open(store)) {
            larch.space("ada").remember("The files exist now.");
            measure("One text of 4,000 sentences", () -> larch.space("ada").remember(text));
            measure(
                    "Metadata of 1,000 fields",
                    () -> IntStream.range(0, 20)
                            .forEach(i -> larch.space("ada")
                                    .remember(Chat.turn(i).toBuilder()
                                            .metadata(metadata)
                                            .build())));
        }
        try (Larch larch = fresh(384 * scale).open(store)) {
            measure("384 dimensions", () -> larch.space("ada").rememberAll(Chat.turns(0, 1000)));
        }
        return costs;
    }

    private void measureManyMemories(int count) throws IOException {
        Larch.Builder builder = fresh(384);
        List<Memory> turns = Chat.turns(0, count);
        try (Larch larch = builder.open(store)) {
            MemorySpace ada = larch.space("ada");
            measure("Storing 2,000 memories", () -> ada.rememberAll(turns));
            measure("Summarizing them", ada::awaitSummaries);
            measure(
                    "Recalling half of them",
                    () -> ada.recall(Query.builder("About topic1").k(count / 2).build()));
            measure("Exporting them", () -> Seen.ids(ada));
            measure("Checking them", ada::check);
        }
        try (Larch larch = builder.open(store)) {
            measure("A clean open", () -> larch.space("ada").get("nothing"));
        }
        Files.delete(Seen.file(store, "manifest"));
        try (Larch larch = builder.open(store)) {
            MemorySpace ada = larch.space("ada");
            measure("A rebuild from the journal", () -> ada.get("nothing"));
            measure(
                    "Forgetting a tenth",
                    () -> ada.forget(IntStream.range(0, count / 10)
                            .mapToObj(i -> Chat.id(10 * i))
                            .toList()));
            measure("The purge", ada::compact);
        }
    }

    private Larch.Builder fresh(int dimensions) {
        store = scratch.resolve("store" + stores++);
        return builder().embedder(new ScriptedEmbedder("words", dimensions)).executor(never -> {});
    }

    /** The embedder runs on another thread, so it is not counted. */
    private void measure(String what, Runnable work) {
        long nanos = THREAD.getCurrentThreadCpuTime();
        long bytes = THREAD.getCurrentThreadAllocatedBytes();
        work.run();
        costs.put(
                what,
                new Cost(THREAD.getCurrentThreadCpuTime() - nanos, THREAD.getCurrentThreadAllocatedBytes() - bytes));
    }
}
