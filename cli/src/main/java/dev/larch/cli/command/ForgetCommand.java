package dev.larch.cli.command;

import dev.larch.LarchException;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Erases memories, or the whole space.",
            "When it returns, their text is in none of the store's files. Backups keep it."
        })
public final class ForgetCommand extends StoreCommand {
    @Parameters(paramLabel = "ID", description = "The memories' ids.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "Erases the space.")
    private boolean all;

    public ForgetCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        if (all != ids.isEmpty()) {
            throw new IllegalArgumentException("Give either the ids of the memories to forget, or --all.");
        }
        if (all) {
            try (OpenStore open = store.open()) {
                boolean existed = mayExist(open);
                open.space().forgetAll();
                shell.tell((existed ? "Erased the space \"" : "Nothing was erased: there is no space \"")
                        + store.spaceName() + "\".");
            }
            return;
        }
        Set<String> distinct = new LinkedHashSet<>(ids);
        write(space -> {
            space.forget(distinct);
            space.compact();
            shell.tell("Erased " + DisplayText.count(distinct.size(), "memory") + ".");
        });
    }

    /** Damage elsewhere in the store must not keep a space from being erased. */
    private boolean mayExist(OpenStore open) {
        try {
            return open.larch().spaces().contains(store.spaceName());
        } catch (LarchException e) {
            return true;
        }
    }
}
