package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Lists the spaces.")
public final class SpacesCommand extends StoreCommand {
    @Option(names = "--json", description = "Prints a JSON array.")
    private boolean json;

    public SpacesCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        try (OpenStore open = store.openReadOnly()) {
            List<String> names = open.larch().spaces();
            printAll(
                    json
                            ? Stream.of(Json.write(Json.strings(names)))
                            : names.stream().map(DisplayText::line));
            shell.out().flush();
            failOn(open.larch().faults());
        }
    }
}
