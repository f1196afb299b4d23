package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Operation;

/** Reading a profile's entries. Only real text makes any. */
public class ProfileBenchmark extends OperationSuite {
    @Override
    Operation operation() {
        return Operation.PROFILE;
    }
}
