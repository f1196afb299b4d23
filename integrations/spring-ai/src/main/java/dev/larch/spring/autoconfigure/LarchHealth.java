package dev.larch.spring.autoconfigure;

import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.Stats;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * Up while the store can be read. It reads a space that need not exist, which costs the same for any number of users and
 * calls no model. A failing summarizer is no reason to restart a replica, so it shows in the metrics instead.
 */
record LarchHealth(Larch larch) implements HealthIndicator {
    @Override
    public Health health() {
        try {
            Stats stats = larch.space("larch health").stats();
            return Health.up()
                    .withDetail("storage", stats.storage())
                    .withDetail("embedder", stats.embedder())
                    .withDetail("kernel", stats.kernel())
                    .build();
        } catch (LarchException failure) {
            return Health.down(failure).withDetail("reason", failure.reason()).build();
        }
    }
}
