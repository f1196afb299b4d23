package dev.larch;

import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatsTest {
    @RegisterExtension
    final Harness harness = new Harness();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Behind the barn we keep bees for honey.       | We keep bees for honey behind the barn.         | 1
            Behind the old red barn we keep 4 bee hives.  | We keep 5 bee hives behind the old red barn.    | 2
            Behind the old red barn we do keep bee hives. | We do not keep bee hives behind the old red barn. | 2
            Behind the old barn we keep bees with Ines.   | With Mira we keep bees behind the old barn.     | 2
            """)
    void aRewordingIsGroupedUnlessANumberANameOrANegationDiffers(String first, String second, int places) {
        MemorySpace space = harness.space();
        space.remember(first);
        space.remember(second);

        assertThat(space.recall("bees").hits()).hasSize(places);
    }

    @Test
    void twentyWordingsLeaveRoomForOtherHitsAndStayTraceable() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(40));
        Random random = new Random(1);
        for (int i = 0; i < 20; i++) {
            List<String> words = new ArrayList<>(List.of(
                    "keep", "bees", "behind", "barn", "home", "ver" + (char) ('a' + i), "bis" + (char) ('a' + i)));
            Collections.shuffle(words, random);
            space.remember(memory("wording" + i, String.join(" ", words)).build());
        }
        space.remember(
                memory("other", "Two bees stung the postman on his long round.").build());

        Recall recall = space.recall("keep bees");

        assertThat(ids(recall)).contains("other");
        assertThat(recall.hits().stream().flatMap(hit -> Stream.concat(Stream.of(hit.id()), hit.repeats().stream())))
                .filteredOn(id -> id.startsWith("wording"))
                .hasSize(20);
    }

    @Test
    void aRatingDoesNotSpillOverToAQuestionWithAnotherName() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(40));
        space.remember(memory("mira", "Mira parks the van at the old mill.").build());
        String aboutOtto = "Where does Otto park the van in the winter?";

        space.feedback(aboutOtto, "mira", Feedback.Type.DISLIKE);
        space.feedback(aboutOtto, "mira", Feedback.Type.DISLIKE);

        assertThat(ids(space.recall(aboutOtto))).doesNotContain("mira");
        assertThat(ids(space.recall("Where does Mira park the van in the winter?")))
                .startsWith("mira");
    }
}
