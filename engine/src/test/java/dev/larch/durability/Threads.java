package dev.larch.durability;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Races for tests. */
final class Threads {
    private Threads() {}

    /** Starts numbered threads at a barrier, waits for all of them, and throws what any of them threw. */
    static void together(int count, IntConsumer work) {
        Phaser start = new Phaser(count);
        CompletableFuture.allOf(IntStream.range(0, count)
                        .mapToObj(number -> CompletableFuture.runAsync(
                                () -> {
                                    start.arriveAndAwaitAdvance();
                                    work.accept(number);
                                },
                                task -> new Thread(task).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
