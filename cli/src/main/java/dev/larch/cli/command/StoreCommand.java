package dev.larch.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Filter;
import dev.larch.LarchException;
import dev.larch.MemorySpace;
import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.cli.store.StoreOptions;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.Failures;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/** A command on a store. It reports a failure by throwing. */
abstract class StoreCommand implements Callable<Integer> {
    static final String EVERY_SPACE = "It takes every space, unless --space names one.";

    private static final int LINES_BETWEEN_CHECKS = 256;

    final Shell shell;

    @Mixin
    final StoreOptions store;

    /** The zone in which to show times, once the store is open. */
    ZoneId zone = ZoneOffset.UTC;

    StoreCommand(Shell shell) {
        this.shell = shell;
        this.store = new StoreOptions(shell);
    }

    abstract void run() throws IOException;

    @Override
    public final Integer call() throws IOException {
        run();
        return 0;
    }

    final void read(Consumer<MemorySpace> action) {
        try (OpenStore open = store.openReadOnly()) {
            takeZone(open);
            action.accept(open.space());
            remarkIfEmpty(open);
        }
    }

    final void takeZone(OpenStore open) {
        zone = store.zone().or(open.space().profile()::zone).orElse(zone);
    }

    /** Prints the result as soon as it is durable, and then brings the summaries up to date for the next reader. */
    final void write(Consumer<MemorySpace> action) {
        try (OpenStore open = store.open()) {
            action.accept(open.space());
            shell.out().flush();
            awaitSummaries(open.space());
        }
    }

    final void summarize(MemorySpace space) {
        try (Progress unused = new Progress(shell, "Summarizing", Progress.UNKNOWN)) {
            awaitSummaries(space);
        }
    }

    /** The memories are safe whatever a model does, so its failure is not the command's. */
    private void awaitSummaries(MemorySpace space) {
        try {
            space.awaitSummaries();
        } catch (LarchException e) {
            if (e.reason() != LarchException.Reason.MODEL) {
                throw e;
            }
            shell.tell("larch: warning: " + Failures.describe(e));
        }
    }

    final List<MemorySpace> spaces(OpenStore open) {
        return store.namesSpace()
                ? List.of(open.space())
                : open.larch().spaces().stream().map(open.larch()::space).toList();
    }

    /** Does something to each space that it can be done to, and returns one line for each of the others. */
    static List<String> onEach(List<MemorySpace> spaces, Consumer<MemorySpace> action) {
        List<String> failures = new ArrayList<>();
        for (MemorySpace space : spaces) {
            try {
                action.accept(space);
            } catch (LarchException e) {
                if (e.reason() != LarchException.Reason.DAMAGED) {
                    throw e;
                }
                failures.add(space.name() + ": " + e.getMessage());
            }
        }
        return failures;
    }

    /** Fails if there are faults, after naming each. */
    final void failOn(List<String> faults) {
        faults.forEach(fault -> shell.tell(DisplayText.line(fault)));
        if (!faults.isEmpty()) {
            throw damaged(faults.size());
        }
    }

    static LarchException damaged(int faults) {
        return new LarchException(
                LarchException.Reason.DAMAGED, "The store has " + DisplayText.count(faults, "fault") + ".", null);
    }

    /** An empty result is most often a mistyped space or store. */
    final void remarkIfEmpty(OpenStore open) {
        if (isEmpty(open.space())) {
            List<String> others = open.larch().spaces().stream()
                    .filter(name -> !name.equals(store.spaceName()))
                    .toList();
            String hint =
                    others.isEmpty() ? "" : " The store has: " + DisplayText.cut(String.join(", ", others), 200) + ".";
            shell.tell("The space \"" + store.spaceName() + "\" is empty." + hint);
        }
    }

    /** Counting walks both trees, which one current memory makes needless. */
    static boolean isEmpty(MemorySpace space) {
        return space.latest(Filter.all(), 1).isEmpty() && space.stats().memories() == 0;
    }

    final void print(JsonNode json) {
        shell.out().print(Json.write(json) + "\n");
    }

    /** Stops once nobody reads the output. */
    final void printAll(Stream<String> lines) {
        try (lines) {
            int count = 0;
            for (Iterator<String> line = lines.iterator(); line.hasNext(); ) {
                shell.print(line.next());
                if (++count % LINES_BETWEEN_CHECKS == 0 && shell.out().checkError()) {
                    return;
                }
            }
        }
    }
}
