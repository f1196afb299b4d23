package dev.larch.cli.command;

import dev.larch.MemorySpace;
import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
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
            Set<String> faults = new LinkedHashSet<>(
                    store.namesSpace() ? List.of() : open.larch().faults());
            try (Progress progress = new Progress(shell, "Checking", spaces.size())) {
                AtomicInteger done = new AtomicInteger();
                faults.addAll(onEach(spaces, space -> {
                    progress.reach(done.getAndIncrement());
                    space.check().forEach(fault -> faults.add(space.name() + ": " + fault));
                }));
            }
            printAll(faults.stream().map(DisplayText::line));
            if (!faults.isEmpty()) {
                throw damaged(faults.size());
            }

            if (store.namesSpace()) {
                remarkIfEmpty(open);
            }
            shell.print("Checked " + DisplayText.count(spaces.size(), "space") + ": sound.");
        }
    }
}
