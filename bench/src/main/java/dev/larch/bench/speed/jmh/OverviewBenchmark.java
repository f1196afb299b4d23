package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Operation;
import org.openjdk.jmh.annotations.Param;

/** An overview within a budget of tokens. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter.
public class OverviewBenchmark extends OperationSuite {
    @Param({"OVERVIEW_OF_ALL", "OVERVIEW_OF_DAY", "OVERVIEW_OF_SUBJECT"})
    public Operation operation;

    @Override
    Operation operation() {
        return operation;
    }
}
