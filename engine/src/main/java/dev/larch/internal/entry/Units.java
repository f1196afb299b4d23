package dev.larch.internal.entry;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The forms that the trees take vectors and times in. Both conversions give the same bits on every JVM. */
public final class Units {
    private Units() {}

    /** A vector scaled to length 1. It must not be all zeros. */
    public static float[] of(float[] vector) {
        double squares = 0;
        for (double value : vector) {
            squares += value * value;
        }
        double length = Math.sqrt(squares);
        float[] unit = new float[vector.length];
        for (int i = 0; i < unit.length; i++) {
            unit[i] = (float) (vector[i] / length);
        }
        return unit;
    }

    public static long micros(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
