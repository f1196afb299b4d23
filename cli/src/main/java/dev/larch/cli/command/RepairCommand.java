package dev.larch.cli.command;

import dev.larch.MemorySpace;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Saves all that is readable from a damaged space, and moves the original out.",
            StoreCommand.EVERY_SPACE
        })
public final class RepairCommand extends StoreCommand {
    public RepairCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        try (OpenStore open = store.open(store.existing(), false)) {
            boolean repaired = false;
            for (MemorySpace space : spaces(open)) {
                Optional<Path> original = space.repair();
                original.ifPresent(path ->
                        shell.print(DisplayText.line("Repaired \"%s\", which has %s now. The original is at %s"
                                .formatted(
                                        space.name(),
                                        DisplayText.count(space.stats().memories(), "memory"),
                                        path))));
                repaired |= original.isPresent();
            }
            shell.print(
                    repaired
                            ? "Delete an original once you are done with it: forget does not reach it."
                            : "Nothing needed repair.");
        }
    }
}
