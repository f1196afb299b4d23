package dev.larch.cli;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The command that holds the others, and their list in the help. */
@Command(
        name = "larch",
        description = "A tree memory for long-dialogue agents. Start with: larch demo",
        customSynopsis = "larch COMMAND [--store DIR] [--space NAME] [OPTIONS] [ARGUMENTS]",
        commandListHeading = "",
        versionProvider = Root.Version.class,
        footer = "%n'larch help COMMAND' shows a command's options, and 'larch help settings' those that all share.")
final class Root implements Callable<Integer> {
    /** The first command of each group. */
    private static final Map<String, String> HEADINGS = Map.of(
            "demo", "Remember and recall",
            "get", "Look inside",
            "restore", "Keep memories true",
            "stats", "Look after the store",
            "serve", "Serve",
            "help", "Get help");

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            hidden = true)
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            hidden = true)
    boolean version;

    @Override
    public Integer call() {
        spec.commandLine().usage(spec.commandLine().getErr());
        return Failure.BAD_INPUT;
    }

    static String commandList(CommandLine.Help help) {
        StringBuilder list = new StringBuilder();
        help.subcommands().forEach((name, command) -> {
            if (HEADINGS.containsKey(name)) {
                list.append(String.format("%n%s:%n", HEADINGS.get(name)));
            }
            list.append(String.format(
                    "  %-16s%s%n", name, command.commandSpec().usageMessage().description()[0]));
        });
        return list.toString();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version =
                    Objects.requireNonNullElse(Root.class.getPackage().getImplementationVersion(), "unpackaged");
            return new String[] {"Larch " + version + " on Java " + Runtime.version()};
        }
    }
}
