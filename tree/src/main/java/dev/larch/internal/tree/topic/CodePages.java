package dev.larch.internal.tree.topic;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/**
 * Room for leaves' codes outside the heap. Larch takes at most half of the JVM's allowance of direct memory, which some
 * hosts set to a few megabytes, and uses the heap beyond that.
 */
final class CodePages {
    private static final long ALLOWANCE = allowance();

    private static final BufferPoolMXBean DIRECT = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .findFirst()
            .orElseThrow();

    private CodePages() {}

    static IntBuffer allocate(int ints) {
        int bytes = ints * Integer.BYTES;
        return DIRECT.getTotalCapacity() + bytes > ALLOWANCE / 2
                ? IntBuffer.allocate(ints)
                : ByteBuffer.allocateDirect(bytes)
                        .order(ByteOrder.nativeOrder())
                        .asIntBuffer();
    }

    private static long allowance() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        long limit = Long.parseLong(vm.getVMOption("MaxDirectMemorySize").getValue());
        return limit > 0 ? limit : Runtime.getRuntime().maxMemory();
    }
}
