package dev.larch.bench.speed.engine;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.larch.bench.speed.sample.Sample;
import dev.larch.bench.speed.sample.Split;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A pass over the space shows as ten times the comparisons, postings or allocation. No time is judged. */
class GrowthCheck {
    /** These have more to choose from, or to return, in a larger space. */
    private static final Set<Operation> GROWING = Set.of(Operation.RECALL_BY_METADATA, Operation.PROFILE);

    @Test
    void noOperationsCountedWorkGrowsWithTheSpace() {
        // Compiled code allocates less, so in the other order the compiler could fail this.
        List<OperationCost> small = costs(1_000);
        List<OperationCost> large = costs(10_000);

        assertSoftly(softly -> {
            for (int i = 0; i < large.size(); i++) {
                Operation operation = large.get(i).operation();
                double growth = large.get(i).countedGrowth(small.get(i));
                System.out.printf("%-36s %5.2f%n", operation.label(), growth);
                softly.assertThat(growth)
                        .as(operation.label())
                        .isLessThanOrEqualTo(OperationCost.MOST_GROWTH * (GROWING.contains(operation) ? 2 : 1));
            }
        });
    }

    private static List<OperationCost> costs(int size) {
        try (SampleStore store = SampleStore.limited(Split.open(Sample.SYNTHETIC, size, 64))) {
            return OperationCost.measure(store.fillTo(size), Duration.ZERO, Duration.ZERO);
        }
    }
}
