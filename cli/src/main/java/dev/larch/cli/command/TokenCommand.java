package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.Json;
import dev.larch.server.access.Grant;
import dev.larch.server.access.TokenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Creates, lists and revokes the server's scoped tokens.",
            "A running server follows the file at once."
        },
        footer = "%nFor example: larch token create ada-agent --write ada --read handbook --tokens tokens.jsonl")
public final class TokenCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(index = "0", paramLabel = "ACTION", description = "create, list or revoke.")
    private String action = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "What the token is called.")
    private String name = "";

    @Mixin
    private final TokenFileOption tokenFile;

    @Option(names = "--read", paramLabel = "SPACE", description = "A space that it may read; repeat it for more.")
    private List<String> read = new ArrayList<>();

    @Option(
            names = "--write",
            paramLabel = "SPACE",
            description = "A space that it may read, write and erase; likewise.")
    private List<String> write = new ArrayList<>();

    @Option(names = "--read-all", description = "It may read every space.")
    private boolean readAll;

    @Option(names = "--write-all", description = "It may read, write and erase every space.")
    private boolean writeAll;

    @Option(names = "--metrics", description = "It may read the metrics.")
    private boolean metrics;

    public TokenCommand(Shell shell) {
        this.shell = shell;
        this.tokenFile = new TokenFileOption(shell);
    }

    @Override
    public Integer call() throws IOException {
        TokenFile file = tokenFile
                .find()
                .orElseThrow(() ->
                        new IllegalArgumentException("Name the file of tokens, with --tokens FILE or LARCH_TOKENS."));
        boolean grants = !read.isEmpty() || !write.isEmpty() || readAll || writeAll || metrics;
        switch (action) {
            case "create" -> {
                expect(grants && !name.isEmpty(), "a name, and what it may do, such as --write SPACE or --read SPACE");
                expect(!read.contains("") && !write.contains(""), "spaces whose names are not empty");
                shell.print(file.create(new Grant(name, read, write, readAll, writeAll, metrics)));
                shell.tell("Keep that token: only its hash is stored.");
            }
            case "list" -> {
                expect(!grants && name.isEmpty(), "nothing but --tokens");
                file.read().values().forEach(grant -> shell.print(Json.write(TokenFile.json(grant))));
            }
            case "revoke" -> {
                expect(!grants && !name.isEmpty(), "a name alone, and revokes all that the token may do");
                file.revoke(name);
                shell.tell("Revoked \"" + name + "\".");
            }
            default ->
                throw new IllegalArgumentException(
                        "The action is \"" + action + "\"; expected create, list or revoke.");
        }
        return 0;
    }

    private void expect(boolean holds, String what) {
        if (!holds) {
            throw new IllegalArgumentException("'larch token " + action + "' takes " + what + ".");
        }
    }
}
