package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Stores a correction that returns for similar queries, and prints its id.")
public final class CorrectCommand extends StoreCommand {
    @Parameters(index = "0", paramLabel = "QUERY", description = "The query that was answered badly.")
    private String query = "";

    @Parameters(index = "1", paramLabel = "TEXT", description = "What to know or do next time.")
    private String correction = "";

    public CorrectCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        store.embedding();
        write(space -> shell.print(space.correct(query, correction).id()));
    }
}
