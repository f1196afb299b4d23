package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends Fixture {
    private static final int ROUNDS = Integer.getInteger("larch.rounds", 12);
    private static final int WRITERS = 3;
    private static final int BATCH = 4;

    @Test
    void threadsThatStoreOneIdAtABarrierMakeOneMemory() {
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            for (Memory memory : Chat.turns(0, 10)) {
                Threads.together(
                        4, thread -> assertThat(ada.remember(memory).version()).isOne());
            }
            Threads.together(
                    4,
                    thread -> ada.remember(
                            Memory.builder().id("one").text("Wording " + thread).build()));
            assertThat(ada.stats().memories()).isEqualTo(11);
            assertThat(ada.get("one").orElseThrow().history())
                    .map(Memory::version)
                    .containsExactly(1, 2, 3);
        }
    }

    /** Every change is to four memories at once, so a count that is no multiple of four is half a change. */
    @Test
    void readersBesideWritersAndPurgesNeverSeeHalfAChangeAndEveryInvariantHolds() {
        Set<String> kept = ConcurrentHashMap.newKeySet();
        CountDownLatch writing = new CountDownLatch(WRITERS);
        String shape;
        try (Larch larch = builder().purgeDelay(Duration.ofMillis(100)).open(store);
                Larch snapshot = builder().readOnly(true).open(store)) {
            MemorySpace ada = larch.space("ada");
            Threads.together(WRITERS + 2, thread -> {
                if (thread < WRITERS) {
                    try {
                        write(ada, thread, kept);
                    } finally {
                        writing.countDown();
                    }
                } else {
                    read(thread == WRITERS ? ada : snapshot.space("ada"), writing);
                }
            });
            assertThat(ada.check()).isEmpty();
            assertThat(Set.copyOf(Seen.ids(snapshot.space("ada")))).isEqualTo(kept);
            shape = Seen.shape(ada);
        }
        try (Larch larch = open()) {
            assertThat(Set.copyOf(Seen.ids(larch.space("ada")))).isEqualTo(kept);
            assertThat(Seen.shape(larch.space("ada"))).isEqualTo(shape);
        }
    }

    private static void write(MemorySpace space, int thread, Set<String> kept) {
        Random random = new Random(thread);
        for (int round = 0; round < ROUNDS; round++) {
            int first = (round * WRITERS + thread) * BATCH;
            List<String> ids = space.rememberAll(Chat.turns(first, first + BATCH)).stream()
                    .map(Memory::id)
                    .toList();
            assertThat(space.get(ids.get(0))).isPresent();
            if (random.nextInt(4) == 0) {
                space.forget(ids);
            } else {
                kept.addAll(ids);
            }
            if (random.nextInt(12) == 0) {
                space.awaitSummaries();
            }
        }
    }

    private static void read(MemorySpace space, CountDownLatch writing) {
        Query.Mode[] modes = Query.Mode.values();
        for (int i = 0; writing.getCount() > 0; i++) {
            assertThat(space.stats().memories() % BATCH).isZero();
            assertThat(space.latest(Filter.all(), Integer.MAX_VALUE).size() % BATCH)
                    .isZero();
            Query query = Query.builder("topic3")
                    .mode(modes[i % modes.length])
                    .view(Query.View.MIXED)
                    .build();
            space.recall(query)
                    .hits()
                    .forEach(hit -> hit.memory()
                            .ifPresent(memory -> assertThat(memory.text())
                                    .isEqualTo(Chat.turn(
                                                    Integer.parseInt(memory.id().substring(4)))
                                            .text())));
        }
    }

    @Test
    void closingUnderBusyWritersKeepsEveryWriteThatReturned() {
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        Semaphore written = new Semaphore(0);
        Larch closing = open();
        Threads.together(WRITERS + 1, thread -> {
            if (thread == WRITERS) {
                written.acquireUninterruptibly(20);
                closing.close();
                return;
            }
            assertFails(
                    LarchException.Reason.UNAVAILABLE,
                    () -> {
                        for (int turn = thread; ; turn += WRITERS) {
                            acknowledged.add(closing.space("ada")
                                    .remember(Chat.turn(turn))
                                    .id());
                            written.release();
                        }
                    },
                    "closed");
        });
        try (Larch larch = open()) {
            assertThat(Seen.ids(larch.space("ada"))).containsExactlyInAnyOrderElementsOf(acknowledged);
        }
    }
}
