package dev.larch.cli.command;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.json.DisplayText;
import dev.larch.server.remote.ForgetRequest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Erases memories by id or by filter, with the tool calls that they led to, or the whole space.",
            "When it returns, their text is in none of the store's files. Backups keep it."
        })
public final class ForgetCommand extends ShowCommand {
    @Parameters(paramLabel = "ID", description = "The memories' ids.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "Erases the space.")
    private boolean all;

    @Mixin
    private final FilterOptions options = new FilterOptions();

    @Option(names = "--session", paramLabel = "NAME", description = "Only this conversation; repeat it for more.")
    private List<String> sessions = new ArrayList<>();

    @Option(names = "--dry-run", description = "Lists what would be erased, and erases nothing.")
    private boolean dryRun;

    public ForgetCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        Filter filter = ForgetRequest.withoutEmptyNames(options.filter(sessions));
        if (Stream.of(all, !ids.isEmpty(), !filter.equals(Filter.all()))
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new IllegalArgumentException(
                    "Give one of: the ids of the memories to forget, a filter such as --session or --tag, or --all.");
        }
        if (dryRun) {
            read(space -> preview(space, filter));
        } else if (all) {
            eraseSpace();
        } else {
            erase(filter);
        }
    }

    private void preview(MemorySpace space, Filter filter) {
        Set<String> named = Set.copyOf(ids);
        for (String id : ids) {
            if (space.get(id).isEmpty()) {
                throw new NoSuchElementException("There is no memory \"" + id + "\".");
            }
        }
        List<Memory> doomed =
                space.wouldForget(filter.matching(memory -> named.isEmpty() || named.contains(memory.id())));
        show(doomed.stream());
        shell.tell("Would erase " + DisplayText.count(doomed.size(), "memory") + ".");
    }

    /** Closing the store purges, so nothing is reported before that. */
    private void erase(Filter filter) {
        if (ids.isEmpty()) {
            store.existing();
        }
        Set<String> erased = new LinkedHashSet<>(ids);
        write(space -> {
            if (ids.isEmpty()) {
                erased.addAll(space.forget(filter));
            } else {
                space.forget(erased);
            }
        });
        if (json) {
            erased.forEach(id -> print(JsonNodeFactory.instance.objectNode().put("id", id)));
        }
        shell.tell("Erased " + DisplayText.count(erased.size(), "memory") + ".");
        if (erased.isEmpty()) {
            try (OpenStore open = store.openReadOnly()) {
                remarkIfEmpty(open);
            }
        }
    }

    private void eraseSpace() {
        try (OpenStore open = store.open()) {
            boolean existed = open.larch().spaces().contains(store.spaceName())
                    || !open.space().check().isEmpty();
            open.space().forgetAll();
            shell.tell((existed ? "Erased the space \"" : "Nothing was erased: there is no space \"")
                    + store.spaceName() + "\".");
        }
    }
}
