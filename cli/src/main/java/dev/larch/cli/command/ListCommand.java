package dev.larch.cli.command;

import dev.larch.Filter;
import dev.larch.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Lists the current memories in time order.")
public final class ListCommand extends ShowCommand {
    @Option(names = "--latest", paramLabel = "N", description = "Only the last so many.")
    private @Nullable Integer latest;

    @Option(names = "--count", description = "Prints only their number.")
    private boolean count;

    @Mixin
    private final FilterOptions options = new FilterOptions();

    @Option(names = "--session", paramLabel = "NAME", description = "Only this session; repeat it for more.")
    private List<String> sessions = new ArrayList<>();

    public ListCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        Filter filter = options.filter(sessions);
        if (count) {
            read(space -> printAll(Stream.of(String.valueOf(
                    latest == null
                            ? space.count(filter)
                            : space.latest(filter, latest).size()))));
        } else {
            read(space -> show(latest == null ? space.list(filter) : space.latest(filter, latest).stream()));
        }
    }
}
