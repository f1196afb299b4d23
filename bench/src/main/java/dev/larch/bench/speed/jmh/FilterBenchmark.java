package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Operation;
import org.openjdk.jmh.annotations.Param;

/** Recalls, a list and a count under filters. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter.
public class FilterBenchmark extends OperationSuite {
    @Param({
        "RECALL_IN_SESSION",
        "RECALL_IN_HOURS",
        "RECALL_BY_TAG",
        "RECALL_BY_METADATA",
        "RECALL_BY_SPEAKER",
        "LIST_BY_TAG",
        "COUNT_BY_TAG"
    })
    public Operation operation;

    @Override
    Operation operation() {
        return operation;
    }
}
