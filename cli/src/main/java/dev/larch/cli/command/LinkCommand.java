package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Links one memory to another, or removes the link.",
            "Linking again accepts the changes that were made to the target since."
        })
public final class LinkCommand extends StoreCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The memory that has the link.")
    private String id = "";

    @Parameters(index = "1", paramLabel = "TYPE", description = "depends-on, replaces, coexists, or your own.")
    private String type = "";

    @Parameters(index = "2", paramLabel = "TARGET", description = "The memory that it leads to.")
    private String target = "";

    @Option(names = "--remove", description = "Removes the link.")
    private boolean remove;

    public LinkCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        write(space -> {
            if (remove) {
                space.unlink(id, type, target);
            } else {
                space.link(id, type, target);
            }
        });
    }
}
