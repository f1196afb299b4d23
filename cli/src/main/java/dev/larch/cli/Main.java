package dev.larch.cli;

import dev.larch.cli.shell.Shell;
import dev.larch.cli.shell.Text;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import picocli.CommandLine;

/** Runs one command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(run(Shell.system(), args));
    }

    /** Runs a command line and returns its exit status. */
    public static int run(Shell shell, String... args) {
        CommandLine root = new CommandLine(new LarchCommand(), new Factory(shell));
        Map<String, Class<?>> commands = Commands.all();
        commands.forEach(root::addSubcommand);
        root.setOut(new PrintWriter(shell.out(), true, StandardCharsets.UTF_8));
        root.setErr(new PrintWriter(shell.err(), true, StandardCharsets.UTF_8));
        root.setExpandAtFiles(false);
        root.setExecutionExceptionHandler((thrown, command, parsed) -> {
            Failure failure = Failure.of(thrown);
            shell.err().println("larch: " + Text.safe(failure.message()));
            return failure.status();
        });
        int status = root.execute(args);
        shell.out().flush();
        return status;
    }

    /** Hands the shell to each command and mixin that has a constructor for it. */
    private record Factory(Shell shell) implements CommandLine.IFactory {
        @Override
        public <K> K create(Class<K> type) throws Exception {
            for (Constructor<?> constructor : type.getConstructors()) {
                if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {Shell.class})) {
                    return type.cast(constructor.newInstance(shell));
                }
            }
            return CommandLine.defaultFactory().create(type);
        }
    }
}
