package dev.larch.spring.autoconfigure;

import dev.larch.Larch;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Publishes {@link Larch#metrics}. No meter is tagged with a space, whose names are users' and without number. */
record LarchMetrics(Larch larch) implements MeterBinder {
    private static final List<String> OPERATIONS =
            List.of("remember", "recall", "forget", "embed", "summarize", "judge", "tag", "rerank");

    @Override
    public void bindTo(MeterRegistry registry) {
        for (String operation : OPERATIONS) {
            FunctionTimer.builder(
                            "larch.operations",
                            larch,
                            store -> read(store, operation + ".count"),
                            store -> read(store, operation + ".nanos"),
                            TimeUnit.NANOSECONDS)
                    .description("Calls of the store and of its models")
                    .tag("operation", operation)
                    .register(registry);
            FunctionCounter.builder("larch.failures", larch, store -> read(store, operation + ".failures"))
                    .description("Calls that failed")
                    .tag("operation", operation)
                    .register(registry);
        }
    }

    private static long read(Larch store, String name) {
        return store.metrics().getOrDefault(name, 0L);
    }
}
