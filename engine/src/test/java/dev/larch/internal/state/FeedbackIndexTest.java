package dev.larch.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Feedback;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.text.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FeedbackIndexTest {
    private static final List<FedBack> GIVEN = IntStream.range(0, 2_000)
            .mapToObj(n -> new FedBack(
                    "m" + n,
                    Feedback.of(
                            n == 7 ? Feedback.Type.CORRECTION : Feedback.Type.LIKE,
                            "garden thing" + n,
                            Instant.ofEpochSecond(n / 3)),
                    new float[] {1}))
            .toList();

    private static FeedbackIndex of(List<FedBack> given) {
        FeedbackIndex index = new FeedbackIndex();
        given.forEach(index::add);
        return index;
    }

    private static List<String> near(FeedbackIndex index, String query) {
        return index.near(query, Terms.of(query)).stream()
                .flatMap(FeedbackIndex.RatedQuery::feedback)
                .map(FedBack::id)
                .toList();
    }

    @Test
    void aQueryMeetsFewOthersAndAmongThemAnOldOneWithItsRareWordAndAnOldCorrection() {
        assertThat(near(of(GIVEN), "the garden's thing12")).hasSize(130).contains("m12", "m7", "m1999");
    }

    @Test
    void theOrderOfArrivalAndWhatWasRemovedLeaveNoMark() {
        List<FedBack> shuffled = new ArrayList<>(GIVEN);
        Collections.shuffle(shuffled, new Random(1));
        FeedbackIndex index = of(shuffled);

        GIVEN.subList(500, 2_000).forEach(given -> index.remove(given.id()));

        assertThat(near(index, "garden thing600")).isEqualTo(near(of(GIVEN.subList(0, 500)), "garden thing600"));
    }
}
