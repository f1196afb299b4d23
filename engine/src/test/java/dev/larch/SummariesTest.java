package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static dev.larch.Harness.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummariesTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private final List<Summarizer.Request> requests = Collections.synchronizedList(new ArrayList<>());

    /** Keeps every mention of the secret, as a careful model would, and is as long as it is asked to be. */
    private String summarize(Summarizer.Request request) {
        requests.add(request);
        boolean secret = request.parts().stream().anyMatch(part -> part.contains("quokka"));
        return "Prose" + (secret ? " with quokka. " : ". ") + "And so on. ".repeat(request.length() / 12);
    }

    private MemorySpace modelled() {
        return harness.space(harness.builder().summarizer(this::summarize));
    }

    @Test
    void builtInSummariesQuoteWholeSentencesWithTheirSourcesAndEmbedNothing() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(200));
        assertThat(space.stats().staleSummaries()).isPositive();

        space.awaitSummaries();

        assertThat(space.stats().staleSummaries()).isZero();
        assertThat(harness.words.embedded).hasSize(200);
        assertThat(nodes(space)).filteredOn(node -> node.memory().isEmpty()).allSatisfy(node -> {
            List<String> lines = node.summary().lines().toList();
            assertThat(node.label()).isNotBlank();
            assertThat(lines).isNotEmpty().hasSameSizeAs(node.quoted()).doesNotHaveDuplicates();
            for (int i = 0; i < lines.size(); i++) {
                Memory source = space.get(node.quoted().get(i)).orElseThrow();
                assertThat(Arrays.stream(source.text().split("(?<=\\.) ", -1))
                                .map(sentence -> "[" + source.time().toString().substring(0, 10) + "] "
                                        + source.speaker() + ": " + sentence))
                        .contains(lines.get(i));
            }
        });
    }

    @Test
    void aSummaryKeepsTheLanguageOfItsMemories() {
        MemorySpace space = harness.space();
        List<String> texts = List.of("我三月搬到了里斯本。", "Mein Hund heißt Fritz und frisst gern Möhren.");
        texts.forEach(space::remember);

        assertThat(space.tree(Tree.TOPIC).root().summary().lines().map(line -> line.substring(13)))
                .isNotEmpty()
                .isSubsetOf(texts);
    }

    @Test
    void aSummaryThatLacksOnlyAdditionsIsServedAsStale() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(5));
        space.awaitSummaries();
        Node before = space.tree(Tree.TIME).root();

        space.remember(dialogue(6).get(5));

        assertThat(before.stale()).isFalse();
        assertThat(space.tree(Tree.TIME).root())
                .matches(Node::stale)
                .extracting(Node::summary)
                .isEqualTo(before.summary());
    }

    @Test
    void backgroundWorkRunsOnTheGivenExecutorAndNoWriteWaitsForIt() {
        Queue<Runnable> queued = new ArrayDeque<>();
        MemorySpace space =
                harness.space(harness.builder().summarizer(this::summarize).executor(queued::add));
        dialogue(40).forEach(space::remember);
        assertThat(requests).isEmpty();
        assertThat(queued).hasSize(2);

        while (!queued.isEmpty()) {
            queued.remove().run();
        }

        assertThat(space.stats().staleSummaries()).isZero();
        assertThat(space.tree(Tree.TIME).root().summary()).startsWith("Prose");
    }

    @Test
    void byDefaultSummariesAreWrittenWithoutBeingAskedFor() throws InterruptedException {
        CountDownLatch called = new CountDownLatch(1);
        MemorySpace space =
                harness.space(Larch.builder().embedder(harness.words).summarizer(request -> {
                    called.countDown();
                    return "Prose.";
                }));

        space.rememberAll(dialogue(20));

        assertThat(called.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void aBulkImportCostsAtMostHalfACallPerMemoryAndNothingIsPaidForTwice() {
        MemorySpace space = modelled();
        space.rememberAll(dialogue(600));
        space.awaitSummaries();
        int calls = requests.size();

        space.compact();
        space.awaitSummaries();

        assertThat(calls).isBetween(30, 300);
        assertThat(requests).hasSize(calls);
        assertThat(space.tree(Tree.TOPIC).root().summary()).startsWith("Prose");
    }

    @Test
    @Tag("slow")
    void turnByTurnCostsAtMostOneCallPerMemory() {
        MemorySpace space = modelled();
        for (Memory turn : dialogue(300)) {
            space.remember(turn);
            space.awaitSummaries();
        }

        assertThat(requests).hasSizeBetween(100, 300);
    }

    @Test
    void memoriesThatAlreadyFitCostNoCall() {
        MemorySpace space = modelled();
        space.rememberAll(dialogue(3));
        space.awaitSummaries();

        assertThat(requests).isEmpty();
    }

    @Test
    @Tag("slow")
    void promptsStayBoundedOverTenThousandMemoriesOnOneTopic() {
        MemorySpace space = modelled();
        space.rememberAll(IntStream.range(0, 10_000)
                .mapToObj(i -> memory("m" + i, "The bees in the hive gave honey jar" + i + ".")
                        .build())
                .toList());

        space.awaitSummaries();

        assertThat(requests)
                .anyMatch(request -> request.memories() == 10_000)
                .allMatch(request -> String.join("\n", request.parts()).length() <= 12_000);
    }

    @Test
    @Tag("slow")
    void promptsStayBoundedHoweverLongTheMemoriesAre() {
        MemorySpace space = modelled();
        for (int i = 0; i < 40; i++) {
            space.remember(Memory.builder()
                    .text("On and on it goes. ".repeat(2_000))
                    .vector(Words.vector("same"))
                    .build());
        }
        space.awaitSummaries();

        assertThat(requests)
                .isNotEmpty()
                .allMatch(request -> String.join("\n", request.parts()).length() <= 12_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"forget", "update", "replace", "expire"})
    void noSummaryOutlivesAMemoryThatItCovers(String ending) {
        MemorySpace space = modelled();
        space.rememberAll(dialogue(60));
        space.remember(memory("secret", "The garden quokka.")
                .session("s0")
                .time(day(1))
                .expires(Ticker.START.plusSeconds(1))
                .build());
        space.awaitSummaries();
        assertThat(space.tree(Tree.TIME).root().summary()).startsWith("Prose with quokka");

        switch (ending) {
            case "forget" -> space.forget("secret");
            case "update" -> space.remember(memory("secret", "Nothing.").build());
            case "replace" -> space.link("t0", Link.REPLACES, "secret");
            default -> harness.clock.advance(Duration.ofSeconds(1));
        }

        assertThat(nodes(space)).noneMatch(node -> node.summary().contains("quokka"));
        space.awaitSummaries();
        assertThat(nodes(space)).noneMatch(node -> node.summary().contains("quokka"));
        assertThat(space.tree(Tree.TIME).root().summary()).startsWith("Prose.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSummaryOfWhatWasErasedWhileTheModelWroteIsDropped(boolean wholeSpace) {
        AtomicReference<MemorySpace> space = new AtomicReference<>();
        space.set(harness.space(harness.builder().summarizer(request -> {
            String prose = summarize(request);
            if (prose.contains("quokka") && wholeSpace) {
                space.get().forgetAll();
                space.get().rememberAll(dialogue(8));
            } else if (prose.contains("quokka")) {
                space.get().forget("t7");
            }
            return prose;
        })));
        space.get().rememberAll(dialogue(7));
        space.get()
                .remember(dialogue(8).get(7).toBuilder()
                        .text("The garden quokka. " + "It hops. ".repeat(50))
                        .build());

        space.get().awaitSummaries();

        assertThat(requests).anyMatch(request -> request.parts().toString().contains("quokka"));
        assertThat(nodes(space.get())).noneMatch(node -> node.summary().contains("quokka"));
    }

    @Test
    void theBuiltInSummaryStandsInAndOneRefusedNodeHoldsUpNoOther() {
        MemorySpace space = harness.space(harness.builder()
                .summarizer(request -> request.parts().toString().contains("Item0 ") && request.memories() <= 20
                        ? " "
                        : summarize(request)));
        space.rememberAll(dialogue(100));

        for (int attempt = 0; attempt < 8; attempt++) {
            assertThatThrownBy(space::awaitSummaries)
                    .isInstanceOf(LarchException.class)
                    .hasMessageContaining("blank");
        }

        assertThat(nodes(space)).allMatch(node -> !node.summary().isBlank());
        assertThat(nodes(space))
                .filteredOn(Node::isSession)
                .filteredOn(node -> node.summary().startsWith("Prose"))
                .hasSizeGreaterThanOrEqualTo(4);
    }

    @Test
    void thePublishedRuleSummarizesAndEmbedsEachPathDuringTheInsert() {
        MemorySpace space = harness.space(harness.builder().publishedRule(true).summarizer(request -> {
            requests.add(request);
            return "red green blue";
        }));

        space.rememberAll(List.of(
                memory("a", "red green").build(),
                memory("b", "stone").build(),
                memory("c", "red green leaf").build()));

        assertThat(requests).hasSize(1);
        assertThat(harness.words.embedded).endsWith("red green blue");
        Hit best = space.recall(Query.builder("blue")
                        .mode(Query.Mode.COLLAPSED)
                        .view(Query.View.MIXED)
                        .build())
                .hits()
                .get(0);
        assertThat(best.text()).isEqualTo("red green blue");
        assertThat(ids(space.tree(Tree.TOPIC).sources(best.id()))).containsExactly("a", "c");
    }
}
