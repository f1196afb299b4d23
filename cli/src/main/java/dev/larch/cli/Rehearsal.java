package dev.larch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Runs the everyday commands on a throwaway store, so that the launcher can record the classes that they load. */
final class Rehearsal {
    private Rehearsal() {}

    static int run(Shell shell) throws IOException {
        String memory = "{\"text\": \"I work at Acme.\", \"speaker\": \"Ada\", \"time\": \"2024-03-08T13:56:00Z\"}\n";
        List<List<String>> commands = List.of(
                List.of("import", "-"),
                List.of("add", "I work at Globex."),
                List.of("recall", "Where did Ada work in March?"),
                List.of("recall", "--json", "--view", "mixed", "work"),
                List.of("tree"),
                List.of("export"),
                List.of("stats"));
        int status = 0;
        try (Scratch store = new Scratch()) {
            Shell own = new Shell(
                    new ByteArrayInputStream(memory.getBytes(UTF_8)),
                    shell.out(),
                    shell.err(),
                    Map.of("LARCH_STORE", store.path().toString()),
                    shell.embedder());
            for (List<String> command : commands) {
                status |= Main.run(own, command.toArray(String[]::new));
            }
        }
        return status;
    }
}
