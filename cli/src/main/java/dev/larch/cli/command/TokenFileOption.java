package dev.larch.cli.command;

import dev.larch.cli.shell.Shell;
import dev.larch.server.access.TokenFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the scoped tokens are. They are not in the store, which may be a database, and whose backups travel. */
public final class TokenFileOption {
    private final Shell shell;

    @Option(names = "--tokens", paramLabel = "FILE", description = "The file of scoped tokens. Default: $LARCH_TOKENS.")
    private @Nullable Path path;

    public TokenFileOption(Shell shell) {
        this.shell = shell;
    }

    Optional<TokenFile> find() {
        return Optional.ofNullable(path)
                .or(() -> shell.variable("LARCH_TOKENS").map(Path::of))
                .map(TokenFile::new);
    }
}
