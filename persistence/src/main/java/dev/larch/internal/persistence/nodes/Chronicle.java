package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.file.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Finds out whether this JVM can run Chronicle Map, without loading any of it. */
public final class Chronicle {
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private Chronicle() {}

    /** Returns whether nodes can be kept off the heap. If not, warns once, or fails if that was required. */
    public static boolean usable(StoreOptions options) {
        List<String> missing = missing();
        if (missing.isEmpty()) {
            return true;
        }
        String advice = "Start the JVM with " + String.join(" ", missing);
        if (options.requireOffHeap()) {
            throw new StorageException(Reason.UNAVAILABLE, "This JVM cannot keep nodes off the heap. " + advice);
        }
        if (WARNED.compareAndSet(false, true)) {
            Log.warn(
                    "Nodes are kept on the heap, and each space is replayed when it opens. Nothing is lost. " + advice);
        }
        return false;
    }

    /** Keeps Chronicle from reporting usage and from printing its banner. Called before its first class loads. */
    static void silence() {
        System.getProperties().putIfAbsent("chronicle.analytics.disable", "true");
        System.getProperties().putIfAbsent("chronicle.announcer.disable", "true");
    }

    private static List<String> missing() {
        Module base = Object.class.getModule();
        Module self = Chronicle.class.getModule();
        List<String> missing = new ArrayList<>();
        for (String name : List.of("java.lang", "java.lang.reflect")) {
            if (!base.isOpen(name, self)) {
                missing.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
            }
        }
        for (String name : List.of("sun.nio.ch", "jdk.internal.ref")) {
            if (!base.isExported(name, self)) {
                missing.add("--add-exports=java.base/" + name + "=ALL-UNNAMED");
            }
        }
        Optional<Module> compiler = ModuleLayer.boot().findModule("jdk.compiler");
        if (compiler.isEmpty() || !compiler.get().isExported("com.sun.tools.javac.file", self)) {
            missing.add("--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED");
        }
        if (compiler.isEmpty()) {
            missing.add("on a Java runtime that has the module jdk.compiler");
        }
        return missing;
    }
}
