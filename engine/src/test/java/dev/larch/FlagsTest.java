package dev.larch;

import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FlagsTest {
    @RegisterExtension
    final Harness harness = new Harness();

    /** Gives any two texts a cosine of about 0.8, as some real models do. */
    private static final class Narrow extends Words {
        @Override
        public List<float[]> embed(List<String> texts) {
            List<float[]> vectors = super.embed(texts);
            for (float[] vector : vectors) {
                double squares = 0;
                for (float value : vector) {
                    squares += value * value;
                }
                vector[0] += (float) (2 * Math.sqrt(squares));
            }
            return vectors;
        }
    }

    private MemorySpace filled(Larch.Builder builder) {
        MemorySpace space = harness.space(builder);
        space.rememberAll(dialogue(120));
        space.remember(memory("mira", "Mira Voss restores clocks in a narrow workshop, and swims before dawn.")
                .build());
        space.remember(memory("otto", "Otto Lind bakes rye bread.").build());
        return space;
    }

    @ParameterizedTest
    @EnumSource(names = {"TREE", "FLAT", "FLAT_HYBRID"})
    void aQuestionOnAnotherSubjectIsFlaggedWhateverTheEmbeddersRange(Query.Mode mode) {
        for (Embedder embedder : List.of(new Words(), new Narrow())) {
            MemorySpace space = filled(harness.builder().embedder(embedder));

            assertThat(space.recall(Query.builder("Which vaccine prevents measles?")
                                    .mode(mode)
                                    .build())
                            .nothingRelevant())
                    .isTrue();
            assertThat(space.recall(Query.builder("Which guitar chord?")
                                    .mode(mode)
                                    .build())
                            .nothingRelevant())
                    .isFalse();
        }
    }

    @Test
    void aKnownPersonsNameAloneIsNoAnswer() {
        MemorySpace space = filled(harness.builder());

        assertThat(space.recall("Which bread does Mira Voss bake?").nothingRelevant())
                .isTrue();
        assertThat(space.recall("Which clocks does Mira Voss restore?").nothingRelevant())
                .isFalse();
        assertThat(space.recall("Who is Mira Voss?").nothingRelevant()).isFalse();
    }

    @Test
    void aQuestionThatFitsSomeoneElseBetterHasTheWrongPerson() {
        MemorySpace space = harness.space();
        space.remember("Mira Voss bakes rye crackers.");
        for (int i = 0; i < 30; i++) {
            space.remember("StoredValues " + i + " holds crate " + (100 + i) + ".");
        }
        String question = "Does Mira Voss bake rye sourdough loaves?";
        assertThat(space.recall(question).nothingRelevant()).isFalse();

        space.remember("Otto bakes rye sourdough loaves.");

        assertThat(space.recall(question).nothingRelevant()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Does Ines Duarte swim?            | Ines Duarte
            Does Mira Lind swim?              | Mira Lind
            Would Ines like Mira's clocks?    | Ines
            Inés's garden, how big is it?     | Inés
            Does Mira Voss know Ada?          |
            Describe the garden in June.      |
            What Is Growing In The Greenhouse |
            """)
    void namesThatAppearNowhereAreListed(String question, String unknown) {
        MemorySpace space = harness.space();
        space.remember(
                memory("mira", "Mira Voss restores clocks.").speaker("Ada").build());
        space.remember("Otto Lind bakes rye bread.");

        assertThat(space.recall(question).unknownNames()).isEqualTo(unknown == null ? List.of() : List.of(unknown));
    }

    @Test
    void aNarrowEmbedderDoesNotCarryFeedbackToAnUnrelatedQuestion() {
        MemorySpace space = filled(harness.builder().embedder(new Narrow()));
        Memory rule = space.correct("Which guitar chord?", "Give tabs, never notation.");

        assertThat(ids(space.recall("Which guitar chord?"))).contains(rule.id());
        assertThat(ids(space.recall("sourdough starter"))).doesNotContain(rule.id());
    }
}
