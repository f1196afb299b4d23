package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** A child JVM with this one's class path. Both of its outputs go to one file, which outlives a kill. */
record Jvm(Process process, Path output) implements AutoCloseable {
    /** Chronicle's flags as this JVM got them, and more. */
    static List<String> offHeap(String... more) {
        Stream<String> inherited = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.matches("--(add-opens|add-exports|enable-native-access|sun-misc-unsafe).*"));
        return Stream.concat(inherited, Stream.of(more)).toList();
    }

    /**
     * Runs a program once, and returns flags that make it start from the classes that it loaded, which is quicker. The
     * JVM archives classes only from jars, and not from signed ones, whose check would also cost each start.
     */
    static List<String> rehearsed(Path scratch, Class<?> main, Object... arguments)
            throws IOException, InterruptedException {
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String jar = scratch.resolve(jars.size() + ".jar").toString();
            if (entry.endsWith(".jar")) {
                jars.add(isSigned(entry) ? unsignedCopy(entry, jar) : entry);
            } else if (!entry.isEmpty() && Files.isDirectory(Path.of(entry))) {
                tool("jar", "cf", jar, "-C", entry, ".");
                jars.add(jar);
            }
        }
        String path = String.join(File.pathSeparator, jars);
        Path archive = scratch.resolve("classes.jsa");
        List<String> rehearsal = offHeap("-cp", path, "-XX:ArchiveClassesAtExit=" + archive);
        run(scratch, rehearsal, main, arguments);
        return List.of("-cp", path, "-XX:SharedArchiveFile=" + archive);
    }

    private static boolean isSigned(String jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar)) {
            return zip.stream().anyMatch(entry -> entry.getName().matches("META-INF/[^/]+\\.SF"));
        }
    }

    /** A jar's signature is one of its manifest, which has a digest of each class. */
    private static String unsignedCopy(String jar, String copy) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(Files.copy(Path.of(jar), Path.of(copy)))) {
            Files.delete(zip.getPath(JarFile.MANIFEST_NAME));
        }
        return copy;
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    static Jvm start(Path scratch, List<String> flags, Class<?> main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(
                "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main.getName());
        Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
        Path output = Files.createTempFile(scratch, "output", ".txt");
        return new Jvm(
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(output.toFile())
                        .start(),
                output);
    }

    /** Runs a program that has to succeed, and returns what it printed. */
    static String run(Path scratch, List<String> flags, Class<?> main, Object... arguments)
            throws IOException, InterruptedException {
        try (Jvm jvm = start(scratch, flags, main, arguments)) {
            assertThat(jvm.process.waitFor(20, TimeUnit.MINUTES)).as("it ended").isTrue();
            assertThat(jvm.process.exitValue()).as(jvm.printed()).isZero();
            return jvm.printed();
        }
    }

    String printed() throws IOException {
        return Files.readString(output);
    }

    /** Sends SIGKILL and waits for the end. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
