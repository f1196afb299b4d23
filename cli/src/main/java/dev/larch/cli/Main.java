package dev.larch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.StoreOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Runs one command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        Shell shell = Shell.system();
        Logging.sendTo(shell);
        VectorModule.load();
        System.exit(Boolean.getBoolean("larch.rehearse") ? Rehearsal.run(shell) : run(shell, args));
    }

    /** Runs a command line and returns its exit status. */
    public static int run(Shell shell, String... args) {
        int status;
        try {
            status = parser(shell, args).execute(args);
        } catch (OutOfMemoryError | StackOverflowError | LinkageError e) {
            status = report(shell, e);
        }
        if (shell.out().checkError() && status == 0) {
            if (!shell.isReaderGone()) {
                shell.err().println("larch: The results could not be written to standard output. Is the disk full?");
            }
            return Failure.FAILED;
        }
        return status;
    }

    private static CommandLine parser(Shell shell, String[] args) {
        CommandLine root = new CommandLine(new Root(), new Factory(shell));
        Map<String, Class<?>> commands = Commands.all();
        // Reading every command's annotations would be a good part of a short run.
        if (args.length > 0 && commands.containsKey(args[0]) && !Commands.ABOUT_THE_OTHERS.contains(args[0])) {
            commands.keySet().retainAll(Set.of(args[0]));
        }
        commands.forEach(root::addSubcommand);
        Values.register(root);
        root.setOut(new PrintWriter(shell.out(), true, UTF_8));
        root.setErr(new PrintWriter(shell.err(), true, UTF_8));
        root.setExpandAtFiles(false);
        root.setUsageHelpWidth(100);
        root.setUsageHelpLongOptionsMaxWidth(28);
        root.getCommandSpec()
                .subcommands()
                .values()
                .forEach(command -> command.getCommandSpec()
                        .usageMessage()
                        .abbreviateSynopsis(true)
                        .sortOptions(false));
        root.getHelpSectionMap().put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Root::commandList);
        root.setDefaultValueProvider(argument -> StoreOptions.fromEnvironment(shell, argument));
        root.setExecutionStrategy(Main::execute);
        root.setParameterExceptionHandler((thrown, given) -> usage(shell, thrown));
        root.setExecutionExceptionHandler((thrown, command, parsed) -> report(shell, thrown));
        return root;
    }

    private static int execute(CommandLine.ParseResult parsed) {
        CommandLine.ParseResult command = parsed.subcommand();
        if (command != null && !command.isUsageHelpRequested()) {
            try {
                for (CommandSpec mixin : command.commandSpec().mixins().values()) {
                    if (mixin.userObject() instanceof StoreOptions store) {
                        store.readTimesInZone(command.matchedOptions());
                    }
                }
            } catch (RuntimeException e) {
                throw new CommandLine.ExecutionException(command.commandSpec().commandLine(), e.getMessage(), e);
            }
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int usage(Shell shell, ParameterException thrown) {
        CommandSpec command = thrown.getCommandLine().getCommandSpec();
        String message = String.valueOf(thrown.getMessage()).replaceFirst("\\.$", "") + ".";
        if (thrown instanceof CommandLine.UnmatchedArgumentException unmatched) {
            String first = unmatched.getUnmatched().get(0);
            List<String> similar = unmatched.getSuggestions();
            if (command.parent() == null) {
                message = first.startsWith("-")
                        ? "Name the command first, and then its options."
                        : "There is no command \"" + first + "\".";
            } else if (!first.startsWith("-") || first.contains(" ")) {
                message += " Put text in quotes, and -- before text that starts with a dash.";
            }
            if (!similar.isEmpty() && (command.parent() != null || !first.startsWith("-"))) {
                message += " Did you mean " + similar.get(0) + "?";
            }
        }
        shell.tell("larch: " + message + " See " + command.qualifiedName() + " --help.");
        return Failure.BAD_INPUT;
    }

    private static int report(Shell shell, Throwable thrown) {
        Failure failure = Failure.of(thrown);
        shell.out().flush();
        shell.tell("larch: " + failure.message());
        if (shell.variable("LARCH_DEBUG").isPresent()) {
            shell.tell(Logging.trace(thrown));
        }
        return failure.status();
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
