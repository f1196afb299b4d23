package dev.larch.cli.command;

import dev.larch.LarchException;
import dev.larch.MemorySpace;
import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = {"Verifies the store, and succeeds only if it is sound.", StoreCommand.EVERY_SPACE})
public final class CheckCommand extends StoreCommand {
    public CheckCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        try (OpenStore open = store.open(store.existing(), true)) {
            List<MemorySpace> spaces = spaces(open);
            List<String> faults = new ArrayList<>();
            try (Progress progress = new Progress(shell, "Checking", spaces.size())) {
                for (int i = 0; i < spaces.size(); i++) {
                    MemorySpace space = spaces.get(i);
                    space.check().forEach(fault -> faults.add(space.name() + ": " + fault));
                    progress.reach(i + 1);
                }
            }
            printAll(faults.stream().map(DisplayText::line));
            if (!faults.isEmpty()) {
                throw new LarchException(
                        LarchException.Reason.DAMAGED,
                        "The store has " + DisplayText.count(faults.size(), "fault")
                                + ". larch repair saves what can be read.",
                        null);
            }
            if (store.namesSpace()) {
                remarkIfEmpty(open);
            }
            shell.print("Checked " + DisplayText.count(spaces.size(), "space") + ": sound.");
        }
    }
}
