package dev.larch.cli.command;

import dev.larch.MemorySpace;
import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine.Command;

@Command(description = {"Rewrites the store's files without what is no longer needed.", StoreCommand.EVERY_SPACE})
public final class CompactCommand extends StoreCommand {
    public CompactCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        try (OpenStore open = store.open(store.existing(), false)) {
            List<MemorySpace> spaces = spaces(open);
            List<String> damaged;
            try (Progress progress = new Progress(shell, "Compacting", spaces.size())) {
                AtomicInteger done = new AtomicInteger();
                damaged = onEach(spaces, space -> {
                    progress.reach(done.getAndIncrement());
                    space.compact();
                });
            }

            shell.print("Compacted " + DisplayText.count(spaces.size() - damaged.size(), "space") + ".");
            failOn(damaged);
        }
    }
}
