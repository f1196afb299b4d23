package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Operation;
import org.openjdk.jmh.annotations.Param;

/** A new version of a memory anywhere in the space, and bringing the summaries up to date after one. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter.
public class UpdateBenchmark extends OperationSuite {
    @Param({"UPDATE", "REFRESH"})
    public Operation operation;

    @Override
    Operation operation() {
        return operation;
    }
}
