package dev.larch.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Summarizer;
import dev.larch.Tree;
import dev.larch.testing.WordEmbedder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Several replicas of one store, through the public API. */
class ReplicasIT {
    private static final String SECRET = "The safe opens with quetzal.";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @TempDir
    Path disks;

    private final List<List<String>> paidFor = new CopyOnWriteArrayList<>();

    /** Background work runs only when a test waits for it. */
    private static Larch.Builder embedded() {
        return Larch.builder().embedder(new WordEmbedder()).executor(work -> {}).purgeDelay(Duration.ofHours(1));
    }

    private Larch.Builder replica() {
        return embedded().database(sandbox.source());
    }

    private Larch open(Larch.Builder builder, String disk) {
        return sandbox.closing(builder.open(disks.resolve(disk)));
    }

    private String summarize(Summarizer.Request request) {
        paidFor.add(List.of(request.tree().name(), String.join("\n", request.parts())));
        return "Model summary " + paidFor.size() + ".";
    }

    private static void fill(MemorySpace space, int from, int to) {
        space.rememberAll(IntStream.range(from, to)
                .mapToObj(i ->
                        Memory.builder().id("m" + i).text(Contents.sentence(i)).build())
                .toList());
    }

    private static List<String> recall(MemorySpace space, String query) {
        return space.recall(query).hits().stream().map(Hit::text).toList();
    }

    @Test
    void aRecallSeesAnotherReplicasLastWriteInOneRoundTrip() {
        Proxy proxy = sandbox.proxy();
        MemorySpace writer = open(replica(), "writer").space("ada");
        MemorySpace reader = open(embedded().database(proxy.source), "reader").space("ada");
        fill(writer, 0, 50);
        recall(reader, "bees");

        assertThat(proxy.roundTripsOf(() -> recall(reader, "bees"))).isOne();
        for (int i = 0; i < 10; i++) {
            String text = writer.remember("The password is word" + i).text();
            assertThat(proxy.roundTripsOf(() -> assertThat(recall(reader, text)).contains(text)))
                    .isOne();
        }
        assertThat(proxy.connections()).isOne();
    }

    @Test
    void builtInSummariesCostNoRoundTripsOfTheirOwn() {
        Proxy proxy = sandbox.proxy();
        MemorySpace ada = open(embedded().database(proxy.source), "a").space("ada");
        fill(ada, 0, 200);
        assertThat(ada.stats().staleSummaries()).isGreaterThan(20);

        assertThat(proxy.roundTripsOf(ada::awaitSummaries)).isEqualTo(Tree.values().length);
        assertThat(ada.stats().staleSummaries()).isZero();
    }

    @Test
    void concurrentWritersAndLateComersEndWithTheSameMemoriesAndTrees() {
        List<Larch> replicas = List.of(open(replica(), "a"), open(replica(), "b"), open(replica(), "c"));
        IntStream.range(0, 3)
                .mapToObj(r -> CompletableFuture.runAsync(
                        () -> {
                            MemorySpace space = replicas.get(r).space("ada");
                            for (int i = 100 * r; i < 100 * r + 100; i += 5) {
                                fill(space, i, i + 4);
                                space.remember(Contents.sentence(i + 4));
                            }
                        },
                        writes -> new Thread(writes).start()))
                .toList()
                .forEach(CompletableFuture::join);
        MemorySpace first = replicas.get(0).space("ada");
        assertThat(first.export().map(Memory::text))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 300).mapToObj(Contents::sentence).toList());
        replicas.get(2).close();

        fill(first, 300, 340);
        assertSame(first, replicas.get(1), open(replica(), "c"), open(replica(), "cold"));
        first.forget(List.of("m1", "m101"));
        first.compact();
        fill(replicas.get(1).space("ada"), 340, 380);
        assertSame(first, replicas.get(1), open(replica(), "colder"));
    }

    @Test
    void aPurgeEditsAFewRowsAndEveryReplicaKeepsTheSameTreesAndSummaries() {
        Larch writer = open(replica().summarizer(this::summarize), "writer");
        Larch upToDate = open(replica(), "upToDate");
        Larch behind = open(replica(), "behind");
        MemorySpace ada = writer.space("ada");
        fill(ada, 0, 100);
        behind.space("ada").stats();
        String secret = ada.remember(SECRET).id();
        fill(ada, 100, 200);
        ada.forget(List.of(secret, "m7"));
        upToDate.space("ada").stats();
        String versions = "SELECT xmin::text FROM larch_entries ORDER BY sequence";
        List<String> before = sandbox.sql(versions);
        writer.close();

        List<String> after = sandbox.sql(versions);
        assertThat(sandbox.rowsHold("quetzal")).isFalse();
        assertThat(IntStream.range(0, before.size()).filter(i -> !before.get(i).equals(after.get(i))))
                .as("the two memories and the entry that forgot them")
                .hasSize(3);
        MemorySpace later =
                open(replica().summarizer(this::summarize), "writer").space("ada");
        fill(later, 200, 240);
        assertSame(later, upToDate, behind, open(replica(), "cold"));
    }

    private static void assertSame(MemorySpace expected, Larch... replicas) {
        expected.awaitSummaries();
        List<String> trees = Contents.trees(expected, true);
        for (Larch replica : replicas) {
            MemorySpace space = replica.space(expected.name());
            space.awaitSummaries();
            assertThat(Contents.export(space)).isEqualTo(Contents.export(expected));
            assertThat(Contents.trees(space, true)).isEqualTo(trees);
            assertThat(recall(space, "honey from the hive")).isEqualTo(recall(expected, "honey from the hive"));
            assertThat(space.check()).isEmpty();
        }
    }

    @Test
    void aReplicaWithAnEmptyDiskCallsNoModel() {
        MemorySpace first = open(replica().summarizer(this::summarize), "a").space("ada");
        fill(first, 0, 120);
        first.awaitSummaries();
        int calls = paidFor.size();

        Larch cold = open(replica().summarizer(this::summarize), "cold");
        cold.space("ada").awaitSummaries();

        assertThat(Contents.trees(cold.space("ada"), true))
                .isEqualTo(Contents.trees(first, true))
                .anyMatch(line -> line.contains("Model summary"));
        assertThat(paidFor).hasSize(calls);
        assertThat(cold.metrics()).containsEntry("embed.count", 0L);
    }

    @Test
    void aSummaryThatOneReplicaIsWritingIsNotPaidForByAnotherEvenAfterACompaction() {
        MemorySpace second = open(replica().summarizer(this::summarize), "b").space("ada");
        AtomicBoolean overtaken = new AtomicBoolean();
        Summarizer slow = request -> {
            String summary = summarize(request);
            if (!overtaken.getAndSet(true)) {
                second.compact();
                second.awaitSummaries();
            }
            return summary;
        };
        MemorySpace first = open(replica().summarizer(slow), "a").space("ada");
        fill(first, 0, 120);

        first.awaitSummaries();

        assertThat(paidFor).hasSizeGreaterThan(5).doesNotHaveDuplicates();
        assertThat(Contents.trees(second, true)).isEqualTo(Contents.trees(first, true));
    }

    @Test
    void replicasThatRaceForTheSameSummariesPayForEachOnce() {
        List<MemorySpace> replicas = IntStream.range(0, 3)
                .mapToObj(i ->
                        open(replica().summarizer(this::summarize), "disk" + i).space("ada"))
                .toList();
        fill(replicas.get(0), 0, 200);

        replicas.stream()
                .map(space -> CompletableFuture.runAsync(space::awaitSummaries, work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(paidFor).hasSizeGreaterThan(5).doesNotHaveDuplicates();
    }

    @Test
    void whatIsForgottenLeavesTheNextReadTheRowsAndAnIdleReplicasFiles() {
        Duration delay = Duration.ofSeconds(1);
        MemorySpace forgetter = open(replica().purgeDelay(delay), "forgetter").space("ada");
        MemorySpace busy = open(replica(), "busy").space("ada");
        MemorySpace idle = open(replica().purgeDelay(delay), "idle").space("ada");
        fill(forgetter, 0, 20);
        String id = forgetter.remember(SECRET).id();
        assertThat(List.of(recall(busy, "safe"), recall(idle, "safe"))).allMatch(hits -> hits.contains(SECRET));
        assertThat(sandbox.rowsHold("quetzal")).isTrue();
        assertThat(Disks.hold(disks.resolve("idle"), "quetzal")).isTrue();

        forgetter.forget(id);

        assertThat(recall(busy, "safe")).doesNotContain(SECRET);
        Disks.eventually("the rows were deleted", () -> !sandbox.rowsHold("quetzal"));
        Disks.eventually("the idle copy was purged", () -> !Disks.hold(disks.resolve("idle"), "quetzal"));
        assertThat(List.of(forgetter, busy, idle))
                .allMatch(space -> space.stats().memories() == 20);
        assertThat(Disks.hold(disks, "quetzal")).isFalse();
    }

    @Test
    void aStoreMovesIntoTheDatabaseAndBackWithoutAModel() {
        Larch before = open(embedded().summarizer(this::summarize), "before");
        MemorySpace ada = before.space("ada");
        fill(ada, 0, 80);
        ada.remember(Memory.builder().id("m3").text("A second version.").build());
        ada.awaitSummaries();
        before.space("bob").remember("Bob's only memory.");
        int calls = paidFor.size();

        before.backup(sandbox.source());
        Larch shared = open(replica().summarizer(this::summarize), "cache");
        shared.backup(disks.resolve("after"));
        Larch after = open(embedded().summarizer(this::summarize), "after");

        assertThat(after.spaces()).containsExactly("ada", "bob");
        assertSame(ada, shared, after);
        assertThat(after.space("ada").get("m3")).isEqualTo(ada.get("m3"));
        assertThat(paidFor).hasSize(calls);
        assertThatThrownBy(() -> before.backup(sandbox.source())).hasMessageContaining("has 2 spaces");
    }

    @Test
    void aCallFailsAsUnavailableWhileTheNetworkIsSilentAndWorksAfterwards() {
        Proxy proxy = sandbox.proxy();
        MemorySpace ada = open(embedded().database(proxy.source).databaseTimeout(Duration.ofSeconds(2)), "a")
                .space("ada");
        ada.remember(SECRET);

        proxy.freeze();
        assertThatThrownBy(() -> ada.recall("safe"))
                .isInstanceOfSatisfying(
                        LarchException.class, e -> assertThat(e.reason()).isEqualTo(LarchException.Reason.UNAVAILABLE))
                .hasMessageContaining("unavailable for 2 s");
        proxy.thaw();

        assertThat(recall(ada, "safe")).containsExactly(SECRET);
    }
}
