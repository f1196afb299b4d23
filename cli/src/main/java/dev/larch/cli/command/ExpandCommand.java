package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import dev.larch.server.remote.ById;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Lists the memories under a summary.")
public final class ExpandCommand extends ShowCommand {
    @Parameters(paramLabel = "NODE", description = "Its id, as tree and recall print it.")
    private String id = "";

    public ExpandCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        read(space -> show(space.tree(ById.node(space, id).tree()).sources(id)));
    }
}
