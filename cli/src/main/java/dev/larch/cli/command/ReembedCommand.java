package dev.larch.cli.command;

import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Embeds the whole store again with another embedder.",
            "Name the new one with --model or --embedding-model, or neither for the bundled one; see larch "
                    + "help settings. If it is interrupted, run it again."
        })
public final class ReembedCommand extends StoreCommand {
    public ReembedCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        if (store.namesSpace()) {
            throw new IllegalArgumentException("A store has one embedder for all its spaces. Drop --space.");
        }
        String embedder;
        try (Progress progress = new Progress(shell, "Embedding", Progress.UNKNOWN)) {
            embedder = store.reembed(progress::reach);
        }
        shell.print("The store's embedder is now " + embedder + ".");
    }
}
