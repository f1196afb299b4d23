package dev.larch.cli.command;

import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.Location;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Copies the store into a new directory or database, which then opens as a store.",
            "Writers may go on meanwhile. This also moves a store into PostgreSQL, or out of it."
        })
public final class BackupCommand extends StoreCommand {
    @Parameters(paramLabel = "TO", description = "A missing or empty directory, or a jdbc:postgresql: URL.")
    private String destination = "";

    public BackupCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        if (store.namesSpace()) {
            throw new IllegalArgumentException("A backup has every space. To copy one, use export.");
        }
        Location to = Location.of(destination, shell);
        try (OpenStore open = store.open(store.existing(), true)) {
            try (Progress unused = new Progress(shell, "Copying", Progress.UNKNOWN)) {
                if (to.database() != null) {
                    open.larch().backup(to.database());
                } else {
                    open.larch().backup(to.directory());
                }
            }
            String where =
                    to.database() != null ? "the database" : to.directory().toString();
            shell.print("Copied " + DisplayText.count(open.larch().spaces().size(), "space") + " to " + where + ".");
        }
    }
}
