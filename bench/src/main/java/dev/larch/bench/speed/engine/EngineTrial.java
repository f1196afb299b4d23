package dev.larch.bench.speed.engine;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.bench.speed.index.Timing;
import dev.larch.bench.speed.sample.Sample;
import dev.larch.bench.speed.sample.Split;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Measures the engine in this JVM. Arguments: the result file, the sample, its dimensions, the passes, the sizes. */
public final class EngineTrial {
    /** For each pass. Code that runs once in a recall is fully compiled only after some 15,000 of them. */
    private static final int WARM_UP_RECALLS = 5000;

    /** For each operation and pass. */
    private static final Duration PER_OPERATION = Duration.ofMillis(500);

    private EngineTrial() {}

    public static void main(String[] args) throws IOException {
        List<Integer> sizes =
                Arrays.stream(args, 4, args.length).map(Integer::valueOf).toList();
        Sample sample = Sample.open(args[1], sizes.get(sizes.size() - 1) + Split.QUERIES, Integer.parseInt(args[2]));
        new ObjectMapper().writeValue(new File(args[0]), measure(sample, sizes, Integer.parseInt(args[3])));
    }

    /** Takes rising sizes. The largest goes first, so that the small ones do not pay for warming the JVM up. */
    static EngineResult measure(Sample sample, List<Integer> sizes, int passes) {
        Split largest = Split.of(sample, sizes.get(sizes.size() - 1));
        List<AtRest> atRest = new ArrayList<>();
        List<List<OperationCost>> operations = new ArrayList<>();
        Duration length = PER_OPERATION.multipliedBy(passes);
        Tail tail;
        Opening opening;
        // Without the force, whose tail is the disk's and would hide a regroup's.
        try (SampleStore store = SampleStore.limited(largest)) {
            tail = Tail.measure(store, largest);
            atRest.add(AtRest.measure(store, largest, passes * WARM_UP_RECALLS, passes));
            Timing clean = Opening.clean(store);
            operations.add(OperationCost.measure(store, length.multipliedBy(2), length));
            opening = new Opening(clean, Opening.rebuild(store));
        }
        for (int i = sizes.size() - 2; i >= 0; i--) {
            Split split = Split.of(sample, sizes.get(i));
            try (SampleStore store = SampleStore.limited(split)) {
                atRest.add(0, AtRest.measure(store, split, split.queries(), passes));
                store.reopen();
                operations.add(0, OperationCost.measure(store, PER_OPERATION, length));
            }
        }
        Embedding embedding = Embedding.measure(largest, passes);
        return new EngineResult(Runtime.version().toString(), atRest, operations, tail, opening, embedding);
    }
}
