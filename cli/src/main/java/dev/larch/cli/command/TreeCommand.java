package dev.larch.cli.command;

import dev.larch.cli.render.Outline;
import dev.larch.cli.shell.Shell;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = {"Draws a tree with its summaries.", "By default it shows two levels and eight children."})
public final class TreeCommand extends ShowCommand {
    @Mixin
    private final TreeOptions part = new TreeOptions();

    @Option(names = "--lines", paramLabel = "N", description = "The most lines of each summary. Default: 2.")
    private int lines = 2;

    public TreeCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        Arguments.atLeast(0, "--lines", lines);
        read(space -> {
            Outline outline = part.outline(space, 2, 8);
            if (json) {
                print(outline.json());
            } else if (outline.node().size() > 0) {
                outline.text(lines, shell::print);
            }
        });
    }
}
