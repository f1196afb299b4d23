package dev.larch.internal.persistence.nodes;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.file.Log;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.HexFormat;
import net.openhft.chronicle.hash.VanillaGlobalMutableState;

/**
 * The one class that Chronicle Map would compile at run time, which the build has compiled for it. On JDK 25 that
 * compiler fails unless Chronicle is on the plain class path, as it is not in a Spring Boot jar or a servlet container.
 */
public final class ChronicleState {
    private ChronicleState() {}

    /** Where the compiled class is. The name fits one Chronicle, so an application that brings another finds nothing. */
    public static String resource() throws IOException {
        try (InputStream in = VanillaGlobalMutableState.class.getResourceAsStream("VanillaGlobalMutableState.class")) {
            int hash = Arrays.hashCode(requireNonNull(in).readAllBytes());
            return "/dev/larch/internal/persistence/nodes/state-"
                    + HexFormat.of().toHexDigits(hash) + ".bin";
        }
    }

    /** Puts the class where Chronicle looks before it compiles. */
    static void define() {
        try (InputStream in = ChronicleState.class.getResourceAsStream(resource())) {
            if (in != null) {
                MethodHandles.privateLookupIn(VanillaGlobalMutableState.class, MethodHandles.lookup())
                        .defineClass(in.readAllBytes());
            }
        } catch (LinkageError definedAlready) {
            // The application has used Chronicle itself.
        } catch (IOException | IllegalAccessException e) {
            Log.warn("Chronicle compiles a class at run time, since the one that Larch brings cannot be loaded", e);
        }
    }
}
