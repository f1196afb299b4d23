package dev.larch.bench.recall;

import dev.larch.bench.recall.report.Terminal;
import java.io.PrintWriter;
import java.util.function.Consumer;

/** Says what is being worked on: in one line that is overwritten on a terminal, and line by line elsewhere. */
final class Progress implements Consumer<String> {
    private static final String ERASE = "\r\033[K";

    private final PrintWriter err;
    private final boolean terminal;
    private String last = "";

    Progress(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    @Override
    public void accept(String task) {
        if (!task.equals(last)) {
            last = task;
            err.print(terminal ? ERASE + Terminal.harmless(task) : Terminal.harmless(task) + "\n");
            err.flush();
        }
    }

    void clear() {
        if (terminal) {
            accept("");
        }
    }
}
