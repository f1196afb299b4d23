package dev.larch;

import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConditionalWriteTest {
    private static final Memory PORTO = memory("home", "I live in Porto.").build();
    private static final Memory LISBON = memory("home", "I live in Lisbon.").build();

    @RegisterExtension
    final Harness harness = new Harness();

    private MemorySpace space;
    private Runnable whileEmbeddingLisbon = () -> {};

    @BeforeEach
    void rememberPorto() {
        space = harness.space(harness.builder().embedder(new Embedder() {
            @Override
            public String id() {
                return "interrupted";
            }

            @Override
            public int dimensions() {
                return harness.words.dimensions();
            }

            @Override
            public List<float[]> embed(List<String> texts) {
                if (texts.contains(LISBON.text())) {
                    whileEmbeddingLisbon.run();
                }
                return harness.words.embed(texts);
            }
        }));
        space.remember(PORTO, 0);
    }

    private void assertRefused(int ifVersion, String because) {
        assertThatExceptionOfType(LarchException.class)
                .isThrownBy(() -> space.remember(LISBON, ifVersion))
                .withMessageContaining(because)
                .matches(refusal -> refusal.reason() == LarchException.Reason.OTHER_VERSION);
        assertThat(space.export()).map(Memory::text).doesNotContain(LISBON.text());
    }

    @Test
    void aWriteHoldsOnlyAtTheVersionThatItNames() {
        assertRefused(0, "is at version 1; expected none");
        assertRefused(2, "is at version 1; expected version 2");

        assertThat(space.remember(LISBON, 1).version()).isEqualTo(2);
    }

    @Test
    void aChangeWhileItsTextIsEmbeddedIsNotUndone() {
        whileEmbeddingLisbon =
                () -> space.remember(memory("home", "I live in Faro.").build());

        assertRefused(1, "is at version 2");
    }

    @Test
    void whatIsForgottenMeanwhileIsNotBroughtBack() {
        whileEmbeddingLisbon = () -> space.forget("home");

        assertRefused(1, "does not exist");
    }

    @Test
    void aMemoryThatIsStoredAgainMeanwhileIsAnotherOne() {
        whileEmbeddingLisbon = () -> {
            space.forget("home");
            space.remember(PORTO);
        };
        assertRefused(1, "stored again");

        whileEmbeddingLisbon = () -> {
            space.forgetAll();
            space.rememberAll(List.of(memory("other", "I keep bees.").build(), PORTO));
        };
        assertRefused(1, "stored again");
    }

    @Test
    void aTagThatIsAddedMeanwhileStays() {
        whileEmbeddingLisbon =
                () -> space.remember(PORTO.toBuilder().tags(List.of("place")).build());

        assertThat(space.remember(LISBON, 1).tags()).containsExactly("place");
    }

    @Test
    void itNeedsAnIdAndAVersionThatCanBe() {
        assertThatIllegalArgumentException().isThrownBy(() -> space.remember(LISBON, -1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> space.remember(LISBON.toBuilder().id("").build(), 1))
                .withMessageContaining("id");
    }
}
