import dev.larch.internal.persistence.nodes.ChronicleState;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import net.openhft.chronicle.hash.VanillaGlobalMutableState;
import net.openhft.chronicle.values.ValueModel;

/** Has Chronicle write the class that {@link ChronicleState} loads, and compiles it. Its argument is the build folder. */
final class CompileChronicleState {
    private static final String NAME = "VanillaGlobalMutableState$$Native";

    private CompileChronicleState() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Path resource = Path.of(args[0], "classes", ChronicleState.resource());
        if (Files.exists(resource)) {
            return;
        }
        Method generator = Class.forName("net.openhft.chronicle.values.Generators")
                .getDeclaredMethod("generateNativeClass", ValueModel.class, String.class);
        generator.setAccessible(true);
        String code = (String) generator.invoke(null, ValueModel.acquire(VanillaGlobalMutableState.class), NAME);

        Path work = Files.createDirectories(Path.of(args[0], "chronicle"));
        Path source = Files.writeString(work.resolve(NAME + ".java"), code);
        String[] arguments = {"--release", "17", "-proc:none", "-nowarn", source.toString()};
        if (ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IllegalStateException("Cannot compile " + source);
        }
        Files.copy(work.resolve(NAME + ".class"), resource);
    }
}
