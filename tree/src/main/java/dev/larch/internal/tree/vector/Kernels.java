package dev.larch.internal.tree.vector;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** The one place that chooses a kernel. */
public final class Kernels {
    /** The kernel that works on every JVM. */
    public static final Kernel SCALAR = new ScalarKernel();

    private static final Choice CHOICE = choose();

    /** The fastest kernel that this JVM can run. */
    public static final Kernel BEST = CHOICE.kernel();

    private record Choice(Kernel kernel, String description) {}

    private Kernels() {}

    /** Whether {@link #BEST} uses the Vector API. */
    public static boolean vectorized() {
        return BEST != SCALAR;
    }

    /** The chosen kernel's name and, after a fallback, the reason for it. */
    public static String describe() {
        return CHOICE.description();
    }

    private static Choice choose() {
        if (!vectorApiIsPresent()) {
            return scalar("start the JVM with --add-modules=jdk.incubator.vector for the vectorized one");
        }
        try {
            if (!optimizingCompilerIsOn()) {
                return scalar("the Vector API is slower than plain code without the C2 compiler");
            }
            Kernel kernel = Class.forName(Kernels.class.getPackageName() + ".SimdKernel")
                    .asSubclass(Kernel.class)
                    .getDeclaredConstructor()
                    .newInstance();
            return new Choice(kernel, kernel.toString());
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            return scalar("the Vector API is not usable here: " + (e.getCause() == null ? e : e.getCause()));
        }
    }

    /** Asks the class loader and not the boot layer, since a host may have added the module in a layer of its own. */
    private static boolean vectorApiIsPresent() {
        try {
            Class.forName("jdk.incubator.vector.FloatVector", false, Kernels.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static boolean optimizingCompilerIsOn() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return vm.getVMOption("UseCompiler").getValue().equals("true")
                && vm.getVMOption("TieredStopAtLevel").getValue().equals("4");
    }

    private static Choice scalar(String reason) {
        return new Choice(SCALAR, "scalar (" + reason + ")");
    }
}
