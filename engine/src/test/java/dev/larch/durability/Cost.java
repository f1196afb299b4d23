package dev.larch.durability;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The processor time and the allocation of some work. The embedder runs on another thread, so it is not counted. */
record Cost(long nanos, long bytes) {
    private static final ThreadMXBean THREAD = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static Cost of(Runnable work) {
        long nanos = THREAD.getCurrentThreadCpuTime();
        long bytes = THREAD.getCurrentThreadAllocatedBytes();
        work.run();
        return new Cost(THREAD.getCurrentThreadCpuTime() - nanos, THREAD.getCurrentThreadAllocatedBytes() - bytes);
    }
}
