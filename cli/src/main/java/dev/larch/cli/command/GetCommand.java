package dev.larch.cli.command;

import dev.larch.Note;
import dev.larch.cli.render.Plain;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ResultJson;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Shows a memory with its versions, links, conflicts, keywords and related memories.")
public final class GetCommand extends ShowCommand {
    @Parameters(paramLabel = "ID", description = "The memory's id.")
    private String id = "";

    public GetCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        read(space -> {
            Note note = space.note(id);
            printAll(json ? Stream.of(Json.write(ResultJson.note(note))) : Plain.note(note, zone).stream());
        });
    }
}
