package dev.larch.cli.command;

import dev.larch.Conflict;
import dev.larch.cli.render.Plain;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ResultJson;
import picocli.CommandLine.Command;

@Command(description = "Lists the memories that a newer one may have outdated.")
public final class ConflictsCommand extends ShowCommand {
    public ConflictsCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        read(space -> printAll(space.conflicts().map(this::describe)));
    }

    private String describe(Conflict conflict) {
        return json
                ? Json.write(ResultJson.conflict(conflict))
                : Plain.change(conflict) + "\n  older: " + Plain.memory(conflict.older(), zone) + "\n  newer: "
                        + Plain.memory(conflict.newer(), zone);
    }
}
