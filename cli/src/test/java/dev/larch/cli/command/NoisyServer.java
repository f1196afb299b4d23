package dev.larch.cli.command;

import dev.larch.cli.Main;
import dev.larch.cli.shell.Shell;
import dev.larch.testing.WordEmbedder;

/** The command line in a process of its own, with a quick embedder and a library that prints to standard output. */
final class NoisyServer {
    static final String NOISE = "A library says hello";

    private NoisyServer() {}

    public static void main(String[] args) {
        Shell system = Shell.system();
        Shell shell = new Shell(system.in(), system.out(), system.err(), system.environment(), () -> {
            System.out.println(NOISE);
            return new WordEmbedder();
        });
        System.exit(Main.run(shell, args));
    }
}
