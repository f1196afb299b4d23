package dev.larch;

import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EvictionTest {
    private static final int LIMIT = 40;

    @RegisterExtension
    final Harness harness = new Harness();

    private final Random random = new Random(1);

    /** The twin has no limit, and forgets what a look at every memory says. */
    @Test
    void theQueueEvictsWhatAPassOverAllMemoriesWould() {
        MemorySpace limited = harness.space(harness.builder().sizeLimit(LIMIT));
        MemorySpace twin = harness.space();
        for (int step = 0; step < 300; step++) {
            harness.clock.advance(Duration.ofHours(step % 70 == 69 ? -2_000 : random.nextInt(200)));
            Memory next = any(random.nextInt(8) == 0 ? random.nextInt(step + 1) : step, step);
            limited.remember(next);
            twin.remember(next);
            evict(twin, next.id());
            List<String> kept = ids(twin.export());
            assertThat(ids(limited.export())).as("step %d", step).isEqualTo(kept);

            String used = kept.get(random.nextInt(1 + kept.size() / 3));
            limited.feedback("What?", used, Feedback.Type.USED);
            twin.feedback("What?", used, Feedback.Type.USED);
        }
    }

    private Memory any(int number, int step) {
        Instant time = harness.clock.instant().minus(Duration.ofDays(random.nextInt(60) - 5));
        int sort = random.nextInt(20);
        return memory("m" + number, "Note " + step)
                .time(time)
                .pinned(sort == 0)
                .expires(sort > 16 ? time.plus(Duration.ofDays(1 + random.nextInt(150))) : null)
                .key(sort > 13 && sort < 19 ? "k" + random.nextInt(3) : "")
                .build();
    }

    private void evict(MemorySpace space, String spared) {
        List<Memory> all = space.export().toList();
        Set<String> holding = Set.copyOf(ids(space.list(Filter.all())));
        space.forget(ids(all.stream()
                .filter(memory -> !memory.pinned() && !memory.id().equals(spared))
                .sorted(Comparator.comparingDouble(
                                (Memory memory) -> holding.contains(memory.id()) ? -fading(memory) : -1e9)
                        .thenComparing(memory -> holding.contains(memory.id()) || isOutdone(memory, all)
                                ? memory.time()
                                : memory.expires().orElseThrow()))
                .limit(Math.max(0, all.size() - LIMIT))));
    }

    private static boolean isOutdone(Memory memory, List<Memory> inTimeOrder) {
        return !memory.key().isEmpty()
                && inTimeOrder.stream()
                        .skip(inTimeOrder.indexOf(memory) + 1L)
                        .anyMatch(later -> later.key().equals(memory.key()));
    }

    private double fading(Memory memory) {
        Instant now = harness.clock.instant();
        Instant last = memory.time();
        double strength = 1;
        for (Instant use :
                memory.feedback().stream().map(Feedback::time).sorted().toList()) {
            if (use.isAfter(last) && !use.isAfter(now)) {
                strength += Math.tanh(months(last, use) / 2);
                last = use;
            }
        }
        return months(last, now) / strength;
    }

    private static double months(Instant from, Instant to) {
        return Math.max(0, Duration.between(from, to).toHours()) / 720.0;
    }
}
