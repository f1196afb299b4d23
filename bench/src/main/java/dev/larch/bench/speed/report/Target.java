package dev.larch.bench.speed.report;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * A figure beside its bound.
 *
 * @param key names it in JSON
 * @param atLeast whether the bound is a floor and not a ceiling
 * @param timed whether a clock went into it, so that a busy machine can make it miss
 */
public record Target(String key, String name, double measured, boolean atLeast, double bound, boolean timed) {
    @JsonProperty
    public boolean met() {
        return atLeast ? measured >= bound : measured <= bound;
    }
}
