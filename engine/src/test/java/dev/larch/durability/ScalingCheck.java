package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Larch;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Prints how each operation's cost grows with ten times the input. It fails at twenty times the allocation, which does
 * not depend on the machine, or at forty times the processor time, since a quadratic loop need not allocate.
 */
class ScalingCheck extends Fixture {
    private static final long NOISE_NANOS = 25_000_000;

    private Map<String, Cost> costs;
    private int stores;

    private interface Operations {
        void measure(int scale) throws IOException;
    }

    @Test
    void tenTimesTheInputCostsAboutTenTimesAsMuch() throws IOException {
        assertLinear(this::measureOrdinaryInput);
    }

    @Test
    void soDoTenTimesTheLinks() throws IOException {
        assertLinear(scale -> {
            measureLinksOfOneMemory(1000 * scale);
            measureChain(1000 * scale);
        });
    }

    @Test
    void soDoTenTimesTheIdenticalMessages() throws IOException {
        assertLinear(scale -> measureIdenticalMessages(2000 * scale));
    }

    private Map<String, Cost> costsOf(Operations operations, int scale) throws IOException {
        costs = new LinkedHashMap<>();
        operations.measure(scale);
        return costs;
    }

    private void assertLinear(Operations operations) throws IOException {
        costsOf(operations, 3);
        Map<String, Cost> usual = costsOf(operations, 1);
        Map<String, Cost> tenfold = costsOf(operations, 10);

        usual.forEach((what, cost) -> System.out.printf(
                "| %s | %.0f ms | %.0f ms | %.1f | %.1f |%n",
                what,
                cost.nanos() / 1e6,
                tenfold.get(what).nanos() / 1e6,
                (double) tenfold.get(what).nanos() / cost.nanos(),
                (double) tenfold.get(what).bytes() / cost.bytes()));
        usual.forEach(
                (what, cost) -> assertThat(tenfold.get(what).bytes()).as(what).isLessThan(20 * cost.bytes()));
        usual.forEach((what, cost) ->
                assertThat(tenfold.get(what).nanos()).as(what).isLessThan(40 * Math.max(cost.nanos(), NOISE_NANOS)));
    }

    private void measureOrdinaryInput(int scale) throws IOException {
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
    }

    private void measureLinksOfOneMemory(int count) {
        List<String> ids = IntStream.range(0, count).mapToObj(Chat::id).toList();
        try (Larch larch = fresh(16).forceWrites(false).open(store)) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, count + 2));
            Memory linked = Chat.turn(count + 2).toBuilder()
                    .links(ids.stream().map(id -> Link.of("cites", id)).toList())
                    .build();
            measure("A memory with 1,000 links", () -> ada.remember(linked));
            measure("Adding 1,000 links to one memory", () -> ids.forEach(id -> ada.link(Chat.id(count), "cites", id)));
            measure(
                    "Linking 1,000 memories to one",
                    () -> ids.forEach(id -> ada.link(id, "cites", Chat.id(count + 1))));
            measure(
                    "Replacing 1,000 memories with one, a link at a time",
                    () -> ids.forEach(id -> ada.link(Chat.id(count + 1), Link.REPLACES, id)));
            // A write to a large space may do part of the purge itself, so both sizes are measured with all of it.
            measure("Forgetting the linked memories, and a close", () -> {
                ada.forget(ids);
                larch.close();
            });
        }
    }

    /** Pairs are linked first, so that each later link joins one of them to the whole chain so far. */
    private void measureChain(int steps) {
        List<Integer> order = IntStream.range(1, steps)
                .boxed()
                .sorted(Comparator.comparing(step -> step % 2 == 0))
                .toList();

        try (Larch larch = fresh(16).forceWrites(false).open(store)) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, steps));
            measure(
                    "Chaining 1,000 prerequisites",
                    () -> order.forEach(step -> ada.link(Chat.id(step), Link.DEPENDS_ON, Chat.id(step - 1))));

            ada.remember(
                    Chat.turn(0).toBuilder().text("The first step has changed.").build());
            Query last = Query.builder(Chat.turn(steps - 1).text())
                    .k(1)
                    .prerequisites(true)
                    .build();
            measure(
                    "Recalling them after the first has changed",
                    () -> assertThat(ada.recall(last).hits().stream()
                                    .filter(hit -> hit.changedPrerequisites().size() == 1)
                                    .count())
                            .isEqualTo(steps - 1));
            measure(
                    "Recalling a tenth of the steps",
                    () -> ada.recall(Query.builder("About topic1").k(steps / 10).build()));
        }
    }

    private void measureIdenticalMessages(int count) {
        List<Memory> same = Collections.nCopies(
                count,
                Memory.builder().text("Sounds good, thanks.").speaker("Ada").build());
        try (Larch larch = fresh(384).open(store)) {
            MemorySpace ada = larch.space("ada");
            measure("Storing 2,000 identical messages", () -> ada.rememberAll(same));
            measure("Summarizing the identical messages", ada::awaitSummaries);
            measure(
                    "Recalling half of the identical messages",
                    () -> ada.recall(Query.builder("Sounds good").k(count / 2).build()));
            measure("Recalling ten of them", () -> ada.recall("Sounds good"));
            measure(
                    "Finding conflicts among them",
                    () -> assertThat(ada.conflicts()).isEmpty());
            List<Memory> exported = ada.export().toList();
            measure("Importing them again", () -> ada.importAll(exported));
            measure("Forgetting half of them", () -> ada.forget(Seen.ids(ada).subList(0, count / 2)));
        }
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
            measure("A compaction", ada::compact);
        }
    }

    private Larch.Builder fresh(int dimensions) {
        store = scratch.resolve("store" + stores++);
        return builder().embedder(new ScriptedEmbedder("words", dimensions)).executor(never -> {});
    }

    private void measure(String what, Runnable work) {
        costs.put(what, Cost.of(work));
    }
}
