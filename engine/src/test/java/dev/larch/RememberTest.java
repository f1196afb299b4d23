package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RememberTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private final MemorySpace space = harness.space();

    @Test
    void everyFieldComesBackAsItWasGiven() {
        Memory given = memory("a", "Lone \ud800 surrogate, NUL \0 and 🌲.")
                .speaker("Ada")
                .session("one")
                .time(day(1).plusNanos(1))
                .metadata(
                        "nested",
                        Map.of("list", Arrays.asList(1L, 2.5, null, true, new BigDecimal("1.00000000000000000001"))))
                .payload(new byte[] {1, 2})
                .vector(Words.vector("own"))
                .key("k")
                .kind(Memory.Kind.SEMANTIC)
                .expires(day(9_000))
                .attachment(URI.create("file:///tree.png"), "image/png")
                .tags(List.of("x"))
                .build();

        assertThat(space.remember(given)).isEqualTo(given);
        assertThat(space.get("a")).contains(given);
        assertThat(harness.words.embedded).isEmpty();
    }

    @Test
    void aMemoryWithoutIdOrTimeGetsFreshOnes() {
        Memory first = space.remember("I keep bees.");
        Memory second = space.remember("I keep bees.");

        assertThat(first.id()).isNotEmpty().isNotEqualTo(second.id());
        assertThat(first.time()).isEqualTo(Ticker.START);
        assertThat(space.stats().memories()).isEqualTo(2);
    }

    @Test
    void theSameContentIsNeitherStoredNorEmbeddedAgain() {
        space.remember(memory("a", "I keep bees.").build());
        harness.clock.advance(Duration.ofDays(1));

        Memory again = space.remember(
                memory("a", "I keep bees.").tags(List.of("hobby")).build());

        assertThat(again.version()).isEqualTo(1);
        assertThat(again.time()).isEqualTo(Ticker.START);
        assertThat(space.get("a").orElseThrow().tags()).containsExactly("hobby");
        assertThat(harness.words.embedded).hasSize(1);
    }

    @Test
    void aBatchWithOneBadMemoryStoresAndEmbedsNothing() {
        List<Memory> batch = List.of(
                memory("a", "Fine.").build(),
                memory("b", "Short.").vector(new float[] {1, 2}).build());

        assertThatThrownBy(() -> space.rememberAll(batch))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("2 dimensions", "256");
        assertThat(space.export()).isEmpty();
        assertThat(harness.words.embedded).isEmpty();
    }

    @Test
    void aLongMemoryIsSplitForSearchAndIsOneHit() {
        String text = "Filler about nothing much goes on here. ".repeat(1_300) + " ".repeat(3_000)
                + "The vault code is heron.";
        space.rememberAll(dialogue(20));
        space.remember(memory("long", text).build());

        Recall recall = space.recall("vault code heron");

        assertThat(space.stats().leaves()).isGreaterThan(60);
        assertThat(harness.words.embedded).noneMatch(String::isBlank);
        assertThat(ids(recall)).startsWith("long").hasSize(10).doesNotHaveDuplicates();
        assertThat(recall.hits().get(0).text()).isEqualTo(text);
    }

    @Test
    void whatIsNotSearchableIsOnlyListed() {
        space.remember(memory("call", "weather(Lisbon)").searchable(false).build());
        space.remember(Memory.builder().id("bytes").payload(new byte[] {7}).build());

        assertThat(space.recall("weather Lisbon").hits()).isEmpty();
        assertThat(ids(space.list(Filter.all()))).containsExactly("call", "bytes");
    }

    @Test
    void anAttachmentIsFoundByItsCaptionOrItsVector() {
        space.remember(memory("photo", "A heron on the roof")
                .attachment(URI.create("file:///heron.jpg"), "image/jpeg")
                .build());
        space.remember(Memory.builder()
                .id("song")
                .vector(Words.vector("birdsong"))
                .attachment(URI.create("urn:song:1"), "audio/ogg")
                .build());

        assertThat(space.recall(Query.builder("heron").k(1).build()).context())
                .contains("heron on the roof", "image/jpeg", "file:///heron.jpg");
        assertThat(ids(space.recall(
                        Query.builder("").vector(Words.vector("birdsong")).k(1).build())))
                .containsExactly("song");
    }

    @Test
    void listsAreInTimeOrderWithTiesInArrivalOrder() {
        space.rememberAll(List.of(
                memory("c", "Third.").time(day(2)).build(),
                memory("a", "First.").time(day(1)).build(),
                memory("b", "Second.").time(day(1)).build()));

        assertThat(ids(space.export())).containsExactly("a", "b", "c");
        assertThat(ids(space.latest(Filter.all(), 2).stream())).containsExactly("b", "c");
        assertThat(ids(space.list(Filter.all().until(day(2))))).containsExactly("a", "b");
        assertThat(ids(space.list(Filter.all().from(day(2))))).containsExactly("c");
    }

    @Test
    void forgettingAnUnknownIdForgetsNothing() {
        space.remember(memory("a", "Kept.").build());

        assertThatThrownBy(() -> space.forget(List.of("a", "b")))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("\"b\"");
        assertThat(space.get("a")).isPresent();
    }

    @Test
    void anImportThatFailedHalfwayStoresAndEmbedsNothingTwice() {
        List<Memory> file = dialogue(40);
        space.importAll(file.subList(0, 25));

        assertThat(space.importAll(file)).isEqualTo(15);
        assertThat(harness.words.embedded).hasSize(40).doesNotHaveDuplicates();
    }

    @Test
    void anImportPassesOverAVersionThatIsInHistory() {
        List<Memory> file =
                List.of(memory("a", "One.").build(), memory("a", "Two.").build());
        space.importAll(file);

        assertThat(space.importAll(file)).isZero();
        assertThat(space.get("a").orElseThrow().version()).isEqualTo(2);
    }

    @Test
    void anImportedHistoryNeverDisplacesItsOwnLatestVersion() {
        Memory latest = memory("a", "Two.").build();
        List<Memory> file = List.of(
                latest.toBuilder().history(List.of(memory("a", "One.").build())).build());
        space.remember(latest);

        assertThat(space.importAll(file)).isOne();
        assertThat(space.importAll(file)).isZero();
        assertThat(space.get("a").orElseThrow().text()).isEqualTo("Two.");
    }

    @Test
    void aClosedStoreSaysSo() {
        Larch larch = harness.builder().inMemory();
        MemorySpace closed = larch.space("ada");
        larch.close();
        larch.close();

        for (Runnable call : List.<Runnable>of(
                () -> closed.remember("Late."), () -> closed.recall("Late?"), closed::stats, larch::spaces)) {
            assertThatThrownBy(call::run).isInstanceOf(LarchException.class).hasMessageContaining("closed");
        }
    }

    @Test
    void readingASpaceDoesNotCreateItAndCallsAreCounted() {
        Larch larch = harness.open(harness.builder());
        larch.space("read").recall("Anything?");
        larch.space("read").awaitSummaries();
        larch.space("written").remember("Something.");
        assertThatThrownBy(() -> larch.space("written").forget("nothing")).isInstanceOf(NoSuchElementException.class);

        assertThat(larch.spaces()).containsExactly("written");
        assertThat(larch.metrics())
                .containsEntry("recall.count", 1L)
                .containsEntry("embed.count", 2L)
                .containsEntry("forget.failures", 1L);
    }

    @Test
    void theGivenEmbedderServesEveryCallThatNeedsAVector() {
        space.remember(memory("a", "remembered").build());
        space.importAll(List.of(memory("b", "imported").build()));
        space.feedback("rated", "a", Feedback.Type.LIKE);
        space.correct("mistaken", "corrected");
        space.recall(Query.builder("asked")
                .subQueries(List.of("split"))
                .recentTurns(List.of("recent"))
                .build());
        space.workingMemory("", Query.builder("prompted").budget(500).build());

        assertThat(harness.words.embedded)
                .containsExactlyInAnyOrder(
                        "remembered",
                        "imported",
                        "rated",
                        "mistaken",
                        "corrected",
                        "asked",
                        "split",
                        "recent",
                        "prompted");
    }

    @Test
    void anUnusableVectorFromTheEmbedderStoresNothing() {
        for (float[] reply : List.of(new float[3], new float[Words.DIMENSIONS], nan())) {
            MemorySpace broken = harness.space(harness.builder().embedder(new Words() {
                @Override
                public List<float[]> embed(List<String> texts) {
                    return List.of(reply);
                }
            }));

            assertThatThrownBy(() -> broken.remember("Text."))
                    .isInstanceOf(LarchException.class)
                    .hasMessageContaining("The embedder returned a vector");
            assertThat(broken.export()).isEmpty();
        }
    }

    private static float[] nan() {
        float[] vector = Words.vector("text");
        vector[5] = Float.NaN;
        return vector;
    }

    @Test
    void withoutAnEmbedderTheMessageNamesTheDependency() {
        assertThatThrownBy(Larch::inMemory).isInstanceOf(LarchException.class).hasMessageContaining("larch-onnx");
    }
}
