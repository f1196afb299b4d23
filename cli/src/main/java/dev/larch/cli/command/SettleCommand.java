package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Settles a conflict: one memory holds, and the other is retired.")
public final class SettleCommand extends StoreCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The memory that holds.")
    private String id = "";

    @Parameters(index = "1", paramLabel = "OTHER", description = "The memory in conflict with it.")
    private String other = "";

    @Option(names = "--keep-other", description = "Says that both hold.")
    private boolean keepOther;

    public SettleCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        write(space -> space.settle(id, other, keepOther));
    }
}
