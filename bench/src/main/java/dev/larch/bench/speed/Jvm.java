package dev.larch.bench.speed;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A JDK and a class path to run a trial on. {@code bench/run} finds the JDKs and names them in system properties. */
record Jvm(Path home, String classPath) {
    static Jvm current() {
        return new Jvm(Path.of(System.getProperty("java.home")), System.getProperty("java.class.path"));
    }

    /** JDK 25 with the peers' class path. */
    static Optional<Jvm> peers() {
        return property("larch.jdk25")
                .flatMap(home -> property("larch.peers").map(path -> new Jvm(Path.of(home), path)));
    }

    /** A JDK of the given version with Larch's class path. */
    static Optional<Jvm> larchOn(int version) {
        return property("larch.jdk" + version)
                .map(home -> new Jvm(Path.of(home), current().classPath()));
    }

    private static Optional<String> property(String name) {
        return Optional.ofNullable(System.getProperty(name)).filter(value -> !value.isEmpty());
    }

    /** Runs a main class with this JVM's module flags and the default collector, and returns its exit status. */
    int run(List<String> flags, Class<?> main, List<String> args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(home.resolve("bin").resolve("java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.matches("--add-.*|--enable-native-access.*|-D(file.encoding|java.io.tmpdir)=.*"))
                .forEach(command::add);
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(args);
        Process process = new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start();
        Thread reaper = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(reaper);
        int status = process.waitFor();
        Runtime.getRuntime().removeShutdownHook(reaper);
        return status;
    }
}
