package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import dev.larch.cli.shell.StopSignal;
import dev.larch.cli.store.OpenStore;
import dev.larch.cli.store.StoreOptions;
import dev.larch.server.http.ApiServer;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves a store until a signal stops it. */
@Command(
        name = "serve",
        description = "Serves the HTTP API and the explorer on loopback.",
        footer = "%nLARCH_TOKEN sets the bearer token. Without it, one is generated and printed in the link.")
public final class ServeCommand implements Callable<Integer> {
    private final Shell shell;

    @Mixin
    private final StoreOptions store;

    @Option(names = "--port", paramLabel = "N", description = "The port, or 0 for any free one. Default: 5272.")
    int port = 5272;

    public ServeCommand(Shell shell) {
        this.shell = shell;
        this.store = new StoreOptions(shell);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("The port is " + port + "; expected 0 to 65535.");
        }
        Optional<String> given = shell.variable("LARCH_TOKEN").map(ServeCommand::checked);
        String token = given.orElseGet(ServeCommand::freshToken);
        try (StopSignal stop = StopSignal.install();
                OpenStore open = store.open();
                ApiServer server = ApiServer.start(open.larch(), open.space().name(), port, token)) {
            // A browser sends no fragment, so the token stays out of requests' addresses. A given one is not shown.
            shell.out().println(server.uri() + (given.isPresent() ? "" : "#token=" + token));
            shell.out().flush();
            shell.err().println("Open that link for the explorer. The API is under /api. Ctrl-C stops the server.");
            stop.await();
        }
        return 0;
    }

    private static String checked(String token) {
        if (!token.strip().matches("[ -~]+")) {
            throw new IllegalArgumentException(
                    "LARCH_TOKEN cannot be sent in a header. Use printable ASCII, or unset it to have one generated.");
        }
        return token.strip();
    }

    private static String freshToken() {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
