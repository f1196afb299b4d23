package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import dev.larch.cli.shell.StopSignal;
import dev.larch.cli.store.OpenStore;
import dev.larch.cli.store.StoreOptions;
import dev.larch.server.access.Grant;
import dev.larch.server.access.GrantedStore;
import dev.larch.server.mcp.GrantedTools;
import dev.larch.server.mcp.StdioTransport;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves one space until the input ends or a signal stops it. */
@Command(name = "mcp", description = "Serves one space to an MCP client on standard input and output.")
public final class McpCommand implements Callable<Integer> {
    private final Shell shell;

    @Mixin
    private final StoreOptions store;

    @Option(
            names = "--also",
            paramLabel = "SPACE",
            description = "Recalls from this space as well; repeat it for more.")
    private List<String> also = new ArrayList<>();

    public McpCommand(Shell shell) {
        this.shell = shell;
        this.store = new StoreOptions(shell);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        // The shell has its own stream to the client; whatever a library prints must not land among the messages.
        PrintStream libraries = System.out;
        System.setOut(shell.err());
        try (StopSignal stop = StopSignal.install();
                OpenStore open = store.open();
                StdioTransport connection = new StdioTransport(tools(open), shell.out())) {
            connection.listen(shell.in(), stop::raise);
            stop.await();
        } finally {
            System.setOut(libraries);
        }
        return 0;
    }

    private GrantedTools tools(OpenStore open) {
        return new GrantedTools(new GrantedStore(open.larch(), Grant.EVERYTHING), store.spaceName(), also);
    }
}
