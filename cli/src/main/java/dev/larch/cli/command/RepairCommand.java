package dev.larch.cli.command;

import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.Repair;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Saves all that a damaged space's files hold, and keeps copies of them.",
            StoreCommand.EVERY_SPACE
        })
public final class RepairCommand extends StoreCommand {
    public RepairCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        try (OpenStore open = store.open(store.existing(), false)) {
            Larch larch = open.larch();
            List<String> before = larch.faults();
            List<MemorySpace> spaces = spaces(open);
            List<Repair> repairs = new ArrayList<>();
            // The repair of any space mends the store's own file, even if there is no such space.
            Set<String> left = new LinkedHashSet<>(onEach(
                    spaces.isEmpty() && !before.isEmpty() ? List.of(open.space()) : spaces,
                    space -> larch.repair(space.name()).ifPresent(repair -> {
                        shell.print(DisplayText.line(describe(space.name(), repair)));
                        repairs.add(repair);
                    })));
            List<String> after = larch.faults();
            if (!store.namesSpace()) {
                left.addAll(after);
            }
            if (!repairs.isEmpty()) {
                shell.print(DisplayText.line(
                        "Delete the copies in " + repairs.get(0).original().getParent()
                                + " once you are done with them: forget does not reach them."));
            } else if (!after.equals(before)) {
                shell.print("Wrote larch.store again. No memory was lost.");
            } else if (left.isEmpty()) {
                shell.print("Nothing needed repair.");
            }
            shell.out().flush();
            failOn(List.copyOf(left));
        }
    }

    private static String describe(String space, Repair repair) {
        String lost = repair.lost().isPresent()
                ? " and lost " + repair.lost().getAsInt()
                : "; no record is left of how many it had, so some may be lost";
        return "Repaired \"%s\": kept %s%s. The original is at %s"
                .formatted(space, DisplayText.count(repair.kept(), "memory"), lost, repair.original());
    }
}
