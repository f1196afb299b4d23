package dev.larch.bench.recall.method;

import java.time.Instant;
import java.time.InstantSource;

/** Stands still at the time that it was set to. */
final class SetClock implements InstantSource {
    private volatile Instant now;

    SetClock(Instant now) {
        this.now = now;
    }

    void set(Instant time) {
        now = time;
    }

    @Override
    public Instant instant() {
        return now;
    }
}
