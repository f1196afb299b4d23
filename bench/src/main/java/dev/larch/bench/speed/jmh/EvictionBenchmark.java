package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Operation;

/** An insert at the size limit, with the eviction that it causes. */
public class EvictionBenchmark extends OperationSuite {
    @Override
    Operation operation() {
        return Operation.EVICTION;
    }
}
