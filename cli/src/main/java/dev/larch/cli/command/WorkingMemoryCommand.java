package dev.larch.cli.command;

import dev.larch.Query;
import dev.larch.WorkingMemory;
import dev.larch.cli.shell.Shell;
import dev.larch.server.remote.ResultJson;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Assembles the next prompt within a token budget.",
            "It has the pinned memories, a summary of older turns, what the query recalls, and the latest turns."
        })
public final class WorkingMemoryCommand extends StoreCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "QUERY",
            description = "What was just asked. Without it, nothing is recalled.")
    private @Nullable String text;

    @Option(names = "--session", paramLabel = "NAME", description = "Whose turns. Default: the space's latest.")
    private String session = "";

    @Option(names = "--json", description = "Prints the parts as JSON.")
    private boolean json;

    @Mixin
    private final QueryOptions options = new QueryOptions();

    @Mixin
    private final FilterOptions filter = new FilterOptions();

    public WorkingMemoryCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        int budget = options.budget()
                .orElseThrow(
                        () -> new IllegalArgumentException("Give the prompt's size in tokens, as in --budget 2000."));
        Query query = text == null ? null : options.query(text, filter.filter(List.of()), store.embedding());
        read(space -> {
            WorkingMemory working =
                    query == null ? space.workingMemory(session, budget) : space.workingMemory(session, query);
            if (json) {
                print(ResultJson.workingMemory(working));
            } else {
                working.context().lines().forEach(shell::print);
            }
        });
    }
}
