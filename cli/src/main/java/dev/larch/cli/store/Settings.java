package dev.larch.cli.store;

import dev.larch.Larch;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The builder's settings as options. One that is not given keeps the library's default. */
final class Settings {
    @Option(
            names = "--decay",
            paramLabel = "DURATION",
            hidden = true,
            description = "Lets unused memories sink in rank, to about half in this time; 30d suits chat.")
    private @Nullable Duration decay;

    @Option(
            names = "--size-limit",
            paramLabel = "N",
            hidden = true,
            description = "Forgets the least valuable memories of a space that grows past this many.")
    private @Nullable Integer sizeLimit;

    @Option(
            names = "--now",
            paramLabel = "TIME",
            hidden = true,
            description = "Stops the clock here, for default times, expiry, decay and dates in queries.")
    private @Nullable Instant now;

    @Option(
            names = "--no-force-writes",
            hidden = true,
            description = "Writes faster; a power loss can then take the last second of writes.")
    private boolean noForceWrites;

    @Option(
            names = "--session-gap",
            paramLabel = "DURATION",
            hidden = true,
            description = "For a new space: the silence that ends a session. Default: 30m.")
    private @Nullable Duration sessionGap;

    @Option(
            names = "--time-fan-out",
            paramLabel = "M",
            hidden = true,
            description = "For a new space: the most children of a node in the time tree. Default: 8.")
    private @Nullable Integer timeFanOut;

    @Option(
            names = "--thresholds",
            paramLabel = "THETA0,LAMBDA",
            hidden = true,
            description = "For a new space: the topic tree's thresholds. Default: 0.4,0.5.")
    private @Nullable String thresholds;

    @Option(
            names = "--published-rule",
            hidden = true,
            description = "For a new space: inserts by MemTree's rule as published, which is unbounded.")
    private boolean publishedRule;

    @Option(
            names = "--judge-retires",
            hidden = true,
            description = "Lets the chat model, as a judge, retire an outdated memory. link --remove takes that back.")
    private boolean judgeRetires;

    Clock clock(ZoneId zone) {
        return now == null ? Clock.system(zone) : Clock.fixed(now, zone);
    }

    Larch.Builder applyTo(Larch.Builder builder, ZoneId zone) {
        Optional.ofNullable(decay).ifPresent(builder::decay);
        Optional.ofNullable(sizeLimit).ifPresent(builder::sizeLimit);
        Optional.ofNullable(sessionGap).ifPresent(builder::sessionGap);
        Optional.ofNullable(timeFanOut).ifPresent(builder::timeFanOut);
        if (thresholds != null) {
            Matcher pair = Pattern.compile("(-?\\d*\\.?\\d+), ?(\\d*\\.?\\d+)").matcher(thresholds);
            if (!pair.matches()) {
                throw new IllegalArgumentException(
                        "--thresholds is \"" + thresholds + "\"; expected a pair like 0.4,0.5.");
            }
            builder.thresholds(Double.parseDouble(pair.group(1)), Double.parseDouble(pair.group(2)));
        }
        return builder.clock(clock(zone))
                .judgeRetires(judgeRetires)
                .forceWrites(!noForceWrites)
                .publishedRule(publishedRule);
    }
}
