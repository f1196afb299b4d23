package dev.larch.cli.store;

import dev.larch.cli.shell.Shell;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin of every command that uses a store. */
public final class StoreOptions {
    private final Shell shell;

    @Option(names = "--store", paramLabel = "DIR", description = "The store. Default: $LARCH_STORE, or ~/.larch.")
    private @Nullable String store;

    @Option(names = "--space", paramLabel = "NAME", description = "The space. Default: $LARCH_SPACE, or 'default'.")
    private @Nullable String space;

    public StoreOptions(Shell shell) {
        this.shell = shell;
    }

    /** Opens the store for writing, and makes it if there is none. */
    public OpenStore open() {
        return new OpenStore(shell.defaults().get().open(directory()), spaceName());
    }

    /** Opens a snapshot, which works beside a writer. */
    public OpenStore openReadOnly() {
        return new OpenStore(shell.defaults().get().readOnly(true).open(directory()), spaceName());
    }

    public String spaceName() {
        return space != null ? space : shell.variable("LARCH_SPACE").orElse("default");
    }

    private Path directory() {
        String home = shell.variable("HOME").orElse(System.getProperty("user.home"));
        return Path.of(store != null ? store : shell.variable("LARCH_STORE").orElse(home + "/.larch"));
    }
}
