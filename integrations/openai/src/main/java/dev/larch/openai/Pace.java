package dev.larch.openai;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * When the next request may go out. A server's {@code Retry-After} binds every call to the endpoint, so it also holds
 * for a caller that gave up and comes back on a schedule of its own.
 */
final class Pace {
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);

    /** A wrong header must not switch an endpoint off for the life of the process. */
    private static final Duration LONGEST_HOLD = Duration.ofHours(1);

    /** Time, which tests replace. */
    interface Timer {
        Timer SYSTEM = new Timer() {
            @Override
            public Instant now() {
                return Instant.now();
            }

            @Override
            public void sleep(Duration duration) throws InterruptedException {
                Thread.sleep(duration.toMillis() + 1);
            }
        };

        Instant now();

        void sleep(Duration duration) throws InterruptedException;
    }

    private final Timer timer;
    private final AtomicReference<Instant> heldUntil = new AtomicReference<>(Instant.EPOCH);

    Pace(Timer timer) {
        this.timer = timer;
    }

    Instant now() {
        return timer.now();
    }

    /** The wait before an attempt, counted from 0: the back-off, or the server's demand if that is longer. */
    Duration waitBefore(int attempt) {
        Duration backOff = attempt == 0 ? Duration.ZERO : FIRST_BACK_OFF.multipliedBy(1L << (attempt - 1));
        Duration held = Duration.between(now(), heldUntil.get());
        return held.compareTo(backOff) > 0 ? held : backOff;
    }

    void sleep(Duration duration) throws InterruptedException {
        if (!duration.isZero()) {
            timer.sleep(duration);
        }
    }

    void obey(HttpHeaders headers) {
        headers.firstValue("Retry-After").flatMap(this::parse).ifPresent(wait -> {
            Instant until = now().plus(wait.compareTo(LONGEST_HOLD) > 0 ? LONGEST_HOLD : wait);
            heldUntil.updateAndGet(held -> held.isAfter(until) ? held : until);
        });
    }

    /** The header holds seconds or an HTTP date. */
    private Optional<Duration> parse(String header) {
        if (header.matches("\\d+(\\.\\d+)?")) {
            return Optional.of(Duration.ofMillis((long) (Double.parseDouble(header) * 1_000)));
        }
        try {
            Instant date = ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant();
            return Optional.of(Duration.between(now(), date));
        } catch (DateTimeParseException unreadable) {
            return Optional.empty();
        }
    }
}
