package dev.larch.cli;

import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Adds the Vector API's module to a running JVM, in the way that the JVM adds an agent's. With {@code --add-modules},
 * every command would start with a warning that cannot be switched off.
 */
final class VectorModule {
    private VectorModule() {}

    static void load() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException e) {
            // The scalar kernel gives the same results, and `stats` says that it is in use.
            Logger.getLogger(VectorModule.class.getName()).log(Level.FINE, "The Vector API was not added.", e);
        }
    }
}
