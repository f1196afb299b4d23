package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Operation;

/** Forgetting one memory anywhere in the space, without the purge that follows on the disk. */
public class ForgetBenchmark extends OperationSuite {
    @Override
    Operation operation() {
        return Operation.FORGET;
    }
}
