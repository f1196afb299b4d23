package dev.larch.cli.command;

import dev.larch.cli.store.StoreOptions;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Shows a command's options, or the settings.")
public final class HelpCommand implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "0..1", paramLabel = "COMMAND", description = "A command's name, or 'settings'.")
    private String topic = "";

    @Override
    public void run() {
        CommandLine root = spec.root().commandLine();
        CommandLine command = topic.isEmpty() ? root : root.getSubcommands().get(topic);
        if (command != null) {
            command.usage(root.getOut());
        } else if (topic.equals("settings")) {
            settings(root).usage(root.getOut());
        } else {
            throw new IllegalArgumentException("There is no command \"" + topic + "\". See larch --help.");
        }
    }

    private static CommandLine settings(CommandLine root) {
        CommandSpec settings = CommandSpec.create();
        Objects.requireNonNull(root.getSubcommands().get("add")).getCommandSpec().options().stream()
                .filter(StoreOptions::isSetting)
                .forEach(option ->
                        settings.addOption(option.toBuilder().hidden(false).build()));
        settings.usageMessage()
                .customSynopsis("larch COMMAND [SETTINGS]")
                .description("Every command takes these. LARCH_SIZE_LIMIT stands for --size-limit, and so on.")
                .sortOptions(false)
                .width(root.getUsageHelpWidth())
                .longOptionsMaxWidth(root.getUsageHelpLongOptionsMaxWidth());
        return new CommandLine(settings);
    }
}
