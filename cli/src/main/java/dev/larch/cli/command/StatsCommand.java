package dev.larch.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.DisplayText;
import dev.larch.server.remote.ResultJson;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Shows a space's counts and the shapes of its trees.")
public final class StatsCommand extends StoreCommand {
    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    public StatsCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        read(space -> {
            ObjectNode stats = ResultJson.stats(space);
            if (json) {
                print(stats);
            } else {
                stats.properties()
                        .forEach(field ->
                                shell.print("%-17s%s".formatted(words(field.getKey()), value(field.getValue()))));
            }
        });
    }

    private static String words(String name) {
        return name.replaceAll("([A-Z])", " $1").toLowerCase(Locale.ROOT);
    }

    private static String value(JsonNode value) {
        if (value.isObject()) {
            return "depth " + value.path("depth") + ", at most " + value.path("maxChildren") + " children";
        }
        return value.isNumber() ? DisplayText.number(value.longValue()) : DisplayText.line(value.asText());
    }
}
