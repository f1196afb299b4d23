package dev.larch.cli.command;

import dev.larch.Feedback;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.EnumNames;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Records how a memory served a query, which moves its rank for similar queries.")
public final class FeedbackCommand extends StoreCommand {
    @Parameters(index = "0", paramLabel = "QUERY", description = "The query that recalled it.")
    private String query = "";

    @Parameters(index = "1", paramLabel = "ID", description = "The memory's id.")
    private String id = "";

    @Parameters(index = "2", paramLabel = "TYPE", description = "like, dislike, used, copied or retried.")
    private String type = "";

    public FeedbackCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        Feedback.Type given = EnumNames.parse(Feedback.Type.class, type);
        store.embedding();
        write(space -> space.feedback(query, id, given));
    }
}
