package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Makes an earlier version of a memory its newest, and prints the new version's number.")
public final class RestoreCommand extends StoreCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The memory's id.")
    private String id = "";

    @Parameters(index = "1", paramLabel = "VERSION", description = "The version's number, as get shows it.")
    private int version;

    public RestoreCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        write(space -> shell.print(String.valueOf(space.restore(id, version).version())));
    }
}
