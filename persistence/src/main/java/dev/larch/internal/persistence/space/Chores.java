package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.file.Log;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** One daemon thread, started on first use, for work that is due later. A failure is logged and stops nothing. */
public final class Chores implements AutoCloseable {
    private final ScheduledThreadPoolExecutor executor;

    public Chores(String name) {
        executor = new ScheduledThreadPoolExecutor(
                1,
                work -> {
                    Thread thread = new Thread(work, name);
                    thread.setDaemon(true);
                    return thread;
                },
                new ThreadPoolExecutor.DiscardPolicy());
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
    public void after(Duration delay, Runnable chore) {
        executor.schedule(() -> run(chore), TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
    public void every(Duration interval, Runnable chore) {
        executor.scheduleWithFixedDelay(() -> run(chore), interval.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void run(Runnable chore) {
        try {
            chore.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!(e instanceof IllegalStateException && executor.isShutdown())) {
                Log.warn("The store's upkeep failed, and will be tried again", e);
            }
        }
    }

    /** Runs a chore now, on the caller's thread. */
    public void attempt(Runnable chore) {
        run(chore);
    }

    /** Drops the chores that are waiting. One that is running finishes. */
    @Override
    public void close() {
        executor.shutdown();
    }
}
