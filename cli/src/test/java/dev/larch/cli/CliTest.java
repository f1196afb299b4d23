package dev.larch.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test that has a command line with an empty home directory. */
public abstract class CliTest {
    @TempDir
    protected Path home;

    protected Cli cli;

    @BeforeEach
    final void start() {
        cli = new Cli(home);
    }
}
