package dev.larch.cli.command;

import dev.larch.Memory;
import dev.larch.cli.render.Plain;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ResultJson;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** A command that shows what a space holds, as text or as JSON. */
abstract class ShowCommand extends StoreCommand {
    @Option(names = "--json", description = "Prints JSON, one value per line.")
    boolean json;

    ShowCommand(Shell shell) {
        super(shell);
    }

    final void show(Stream<Memory> memories) {
        printAll(memories.map(memory -> json ? Json.write(ResultJson.brief(memory)) : Plain.memory(memory, zone)));
    }
}
