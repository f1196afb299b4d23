package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import dev.larch.cli.shell.StopSignal;
import dev.larch.cli.store.Location;
import dev.larch.cli.store.OpenStore;
import dev.larch.cli.store.StoreOptions;
import dev.larch.server.access.Secrets;
import dev.larch.server.access.TokenFile;
import dev.larch.server.access.Tokens;
import dev.larch.server.http.ApiServer;
import dev.larch.server.http.ServerSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves a store until a signal stops it. */
@Command(
        name = "serve",
        description = "Serves the HTTP API, MCP over HTTP and the explorer.",
        footer = "%nLARCH_TOKEN sets a bearer token that opens everything, and 'larch token' makes scoped ones."
                + " With neither, one is generated and printed in the link, on loopback only.")
public final class ServeCommand implements Callable<Integer> {
    private static final int SHORT_TOKEN = 16;

    private final Shell shell;

    @Mixin
    private final StoreOptions store;

    @Mixin
    private final TokenFileOption tokenFile;

    @Option(names = "--port", paramLabel = "N", description = "The port, or 0 for any free one. Default: 5272.")
    int port = 5272;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen; 0.0.0.0 is everywhere. Default: 127.0.0.1.")
    String host = "127.0.0.1";

    @Option(names = "--prefix", paramLabel = "PATH", description = "Serves everything under this path, such as /larch.")
    String prefix = "";

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "A name that clients call the server by; repeat it for more.")
    List<String> allowedHosts = new ArrayList<>();

    @Option(
            names = "--allow-origin",
            paramLabel = "URL",
            description = "Another site whose pages may call it; repeat it for more.")
    List<String> allowedOrigins = new ArrayList<>();

    @Option(names = "--log-requests", description = "Prints a line of JSON for each request, on standard error.")
    boolean logRequests;

    public ServeCommand(Shell shell) {
        this.shell = shell;
        this.store = new StoreOptions(shell);
        this.tokenFile = new TokenFileOption(shell);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<String> given = shell.variable("LARCH_TOKEN").map(ServeCommand::checked);
        Optional<TokenFile> file = tokenFile.find();
        boolean anyScoped = file.isPresent() && !file.get().read().isEmpty();
        if (!isLoopback()) {
            requireAToken(given, anyScoped);
        }
        Optional<String> generated =
                given.isEmpty() && file.isEmpty() ? Optional.of(Secrets.fresh()) : Optional.empty();
        ServerSettings settings = settings(new Tokens(given.or(() -> generated).orElse(null), file.orElse(null)));
        try (StopSignal stop = StopSignal.install();
                OpenStore open = store.open();
                ApiServer server = ApiServer.start(open.larch(), settings)) {
            // A browser sends no fragment, so the token stays out of requests' addresses. A given one is not shown.
            shell.out()
                    .println(server.uri()
                            + generated.map(token -> "#token=" + token).orElse(""));
            shell.out().flush();
            shell.tell("Open that link for the explorer. Under it are api/ and mcp. Ctrl-C stops the server.");
            shell.variable("LARCH_PARENT").map(Long::parseLong).ifPresent(stop::raiseAfter);
            stop.await();
        }
        return 0;
    }

    private ServerSettings settings(Tokens tokens) {
        ServerSettings settings =
                new ServerSettings(tokens, store.spaceName()).listen(host, port).prefix(prefix);
        Location location = store.location();
        if (location.database() == null) {
            settings.directory(location.directory());
        }
        store.zone().ifPresent(settings::zone);
        allowedHosts.forEach(settings::allowHost);
        allowedOrigins.forEach(settings::allowOrigin);
        return logRequests ? settings.logRequests(shell.err()::println) : settings;
    }

    private boolean isLoopback() {
        try {
            // The JDK takes an empty name for loopback, and Jetty may not.
            if (!host.isEmpty()) {
                return InetAddress.getByName(host).isLoopbackAddress();
            }
        } catch (UnknownHostException unknown) {
            // Refused below.
        }
        throw new IllegalArgumentException(
                "The host is \"" + host + "\"; expected an address of this machine, or 0.0.0.0 for all of them.");
    }

    private void requireAToken(Optional<String> given, boolean anyScoped) {
        if (given.isEmpty() && !anyScoped) {
            throw new IllegalArgumentException("Other machines can reach " + host + ", so the server needs a token."
                    + " Set LARCH_TOKEN, or make one with 'larch token create' and pass --tokens FILE.");
        }
        if (given.filter(token -> token.length() < SHORT_TOKEN).isPresent()) {
            shell.tell("larch: warning: LARCH_TOKEN is short enough to be guessed. Try: openssl rand -hex 24");
        }
    }

    private static String checked(String token) {
        if (!token.strip().matches("[ -~]+")) {
            throw new IllegalArgumentException(
                    "LARCH_TOKEN cannot be sent in a header. Use printable ASCII, or unset it to have one generated.");
        }
        return token.strip();
    }
}
