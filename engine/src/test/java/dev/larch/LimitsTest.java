package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private static Arguments refused(String message, Runnable call) {
        return arguments(message, call);
    }

    private static Map<String, Object> nested(int depth) {
        return Map.of("a", depth == 1 ? "leaf" : nested(depth - 1));
    }

    static Stream<Arguments> badInput() {
        Map<String, Object> cycle = new HashMap<>();
        cycle.put("self", cycle);
        return Stream.of(
                refused(
                        "The text is blank",
                        () -> Memory.builder().text(" \u00a0\u200b\n").build()),
                refused(
                        "4,000,001 characters; the limit is 4,000,000",
                        () -> Memory.builder().text("x".repeat(4_000_001))),
                refused("id has 1,025 characters", () -> Memory.builder().id("x".repeat(1_025))),
                refused("NaN at index 1", () -> Memory.builder().vector(new float[] {1, Float.NaN})),
                refused("all zeros", () -> Memory.builder().vector(new float[4])),
                refused("the limit is 8,192", () -> Memory.builder().vector(new float[8_193])),
                refused("payload", () -> Memory.builder().payload(new byte[(16 << 20) + 1])),
                refused("metadata is larger", () -> Memory.builder().metadata("a", "x".repeat(300_000))),
                refused("nesting", () -> Memory.builder().metadata(nested(33))),
                refused("nesting", () -> Memory.builder().metadata(cycle)),
                refused("java.time.Instant", () -> Memory.builder().metadata("a", Instant.EPOCH)),
                refused("exponent", () -> Memory.builder().metadata("a", new BigDecimal("10E+2147483647"))),
                refused("years 1 to 9999", () -> Memory.builder().time(Instant.MAX)),
                refused(
                        "never expires",
                        () -> memory("a", "A.").pinned(true).expires(day(1)).build()),
                refused(
                        "not after its time",
                        () -> memory("a", "A.").time(day(2)).expires(day(1)).build()),
                refused("image/png", () -> Memory.builder().attachment(URI.create("urn:a:b"), "picture")),
                refused("The query is blank", () -> Query.builder(" ").build()),
                refused(
                        "One of the recent turns is blank",
                        () -> Query.builder("a").recentTurns(List.of(""))),
                refused("the limit is 10,000", () -> Query.builder("a").k(10_001)),
                refused("at least 1", () -> Query.builder("a").budget(0)),
                refused(
                        "Drop the order",
                        () -> Query.builder("a")
                                .prerequisites(true)
                                .order(Query.Order.TIME)
                                .build()),
                refused(
                        "Drop the mode",
                        () -> Query.builder("a")
                                .mode(Query.Mode.FLAT)
                                .walker(at -> Walker.Move.ENOUGH)
                                .build()),
                refused("not before its end", () -> Filter.all().from(day(2)).until(day(1))),
                refused("theta0 is 2.0", () -> Larch.builder().thresholds(2, 0.5)),
                refused(
                        "cannot be read-only",
                        () -> Larch.builder().readOnly(true).inMemory()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badInput")
    void badInputIsRefusedWithItsCause(String message, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void whatIsJustWithinTheLimitsIsStoredWhole() {
        MemorySpace space = harness.space();
        Memory large = memory("i".repeat(1_024), "x".repeat(4_000_000))
                .searchable(false)
                .metadata(nested(32))
                .time(Instant.parse("9999-12-31T23:59:59.999999999Z"))
                .build();
        Memory early = memory("early", "Long ago.")
                .speaker("s".repeat(1_024))
                .time(Instant.parse("0001-01-01T00:00:00Z"))
                .build();

        space.rememberAll(List.of(large, early));

        assertThat(space.export()).containsExactly(early, large);
        assertThat(space.recall("ago").context()).startsWith("[0001-01-01]");
    }
}
