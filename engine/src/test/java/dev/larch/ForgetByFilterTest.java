package dev.larch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ForgetByFilterTest {
    private static final Instant MAY = Instant.parse("2024-05-01T00:00:00Z");
    private static final Instant JUNE = Instant.parse("2024-06-01T00:00:00Z");

    private final Larch larch = Larch.builder().embedder(new Words()).inMemory();
    private final MemorySpace space = larch.space("ada");

    @AfterEach
    void close() {
        larch.close();
    }

    private static Memory.Builder memory(String id) {
        return Memory.builder().id(id).text("This is " + id + ".").time(JUNE);
    }

    private List<String> left() {
        return space.export().map(Memory::id).toList();
    }

    @Test
    void eachConditionErasesWhatItsDryRunShowsAndNothingElse() {
        space.rememberAll(List.of(
                memory("chat").session("monday").build(),
                memory("old").time(MAY).build(),
                memory("tagged").tags(List.of("health")).build(),
                memory("marked").metadata("case", 7).build(),
                memory("kept").session("friday").metadata("case", 8).build()));
        Filter all = Filter.all();

        List<Filter> filters =
                List.of(all.session("monday"), all.from(MAY).until(JUNE), all.tag("health"), all.metadata("case", 7));
        assertThat(filters.stream().flatMap(filter -> space.wouldForget(filter).stream()))
                .extracting(Memory::id)
                .containsExactly("chat", "old", "tagged", "marked");
        assertThat(left()).hasSize(5);

        assertThat(filters.stream().map(space::forget))
                .containsExactly(List.of("chat"), List.of("old"), List.of("tagged"), List.of("marked"));
        assertThat(left()).containsExactly("kept");
        assertThat(space.forget(all.tag("health"))).isEmpty();
    }

    @Test
    void itReachesTextThatNoListShows() {
        space.remember(memory("expired").time(MAY).expires(JUNE).build());
        space.remember(memory("retired").time(MAY).key("employer").build());
        space.remember(memory("current").key("employer").build());
        space.remember(memory("edited").time(MAY).build());
        space.remember(memory("edited").text("Other words.").build());

        assertThat(space.forget(Filter.all().until(JUNE))).containsExactly("expired", "retired", "edited");
        assertThat(left()).containsExactly("current");
    }

    @Test
    void aMemoryGoesWithThoseThatItIsForgottenWith() {
        List.of("question", "call", "result", "step")
                .forEach(id -> space.remember(memory(id).build()));
        space.link("call", Link.FORGOTTEN_WITH, "question");
        space.link("result", Link.FORGOTTEN_WITH, "call");
        space.link("call", Link.FORGOTTEN_WITH, "result");
        space.link("step", Link.DEPENDS_ON, "question");

        assertThat(space.wouldForget(Filter.all().matching(memory -> memory.id().equals("result"))))
                .extracting(Memory::id)
                .containsExactly("call", "result");
        space.forget("question");
        assertThat(left()).containsExactly("step");
    }

    @Test
    void aFilterWithoutAConditionIsRefused() {
        space.remember(memory("kept").build());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> space.forget(Filter.all()))
                .withMessageContaining("no condition");
        assertThat(left()).containsExactly("kept");
    }
}
