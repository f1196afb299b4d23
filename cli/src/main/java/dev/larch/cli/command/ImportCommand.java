package dev.larch.cli.command;

import dev.larch.Embedder;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.cli.render.Plain;
import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.file.InputFile;
import dev.larch.importers.input.Input;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.MemoryJson;
import dev.larch.importers.pass.Tally;
import dev.larch.importers.store.BatchWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks files, and then stores their memories. */
@Command(
        description = {
            "Stores the memories in files, folders and archives.",
            "It reads JSON, CSV, text, Markdown and subtitles; exports of ChatGPT, Claude, Mem0, WhatsApp, Slack, Telegram, "
                    + "Discord and Messenger; transcripts of Claude Code and Codex; the MCP memory server's file; OpenAI "
                    + "messages, ShareGPT and LoCoMo. A malformed file stores nothing, and importing again adds nothing."
        })
public final class ImportCommand extends StoreCommand {
    private static final int PREVIEWED = 10;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file or folder, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--ack", description = "Prints each id once its memory is durable, and reads a pipe as it comes.")
    private boolean ack;

    @Option(names = "--dry-run", description = "Shows the first memories and the counts, and stores nothing.")
    private boolean dryRun;

    @Option(names = "--json", description = "With --dry-run, prints every memory in the memory format.")
    private boolean json;

    @Mixin
    private final ImportFlags flags = new ImportFlags();

    public ImportCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() throws IOException {
        if (ack && dryRun) {
            throw new IllegalArgumentException("--dry-run stores nothing for --ack to acknowledge. Drop one of them.");
        }
        if (json && !dryRun) {
            throw new IllegalArgumentException(
                    "--json goes with --dry-run. To see the ids that are stored, use --ack.");
        }
        if (dryRun) {
            try (Input input = input(this::zoneForDryRun)) {
                preview(input);
            }
        } else {
            store();
        }
    }

    private Input input(Supplier<Optional<ZoneId>> ofTheSpace) {
        Optional<ZoneId> found =
                flags.spacePerConversation() ? store.zone() : store.zone().or(ofTheSpace);
        zone = found.orElse(zone);
        return new Input(
                files, new InputFile("standard input", "input", shell.in(), ack), flags.options(found.orElse(null)));
    }

    /** A dry run needs no store. Without one that opens, it says that it read times as UTC. */
    private Optional<ZoneId> zoneForDryRun() {
        try {
            return store.ownZone();
        } catch (LarchException unopened) {
            return Optional.empty();
        }
    }

    private void preview(Input input) throws IOException {
        check(input, memory -> {});
        AtomicLong count = new AtomicLong();
        Tally tally = input.read(unchecked -> {}, read -> {
            Memory memory = read.memory();
            if (json) {
                print(MemoryJson.write(memory));
            } else if (count.incrementAndGet() <= PREVIEWED) {
                shell.print(Plain.memory(memory, zone));
            }
        });
        shell.out().flush();
        conclude(tally, "Nothing was stored, since this is a dry run.", json);
    }

    private Tally check(Input input, Consumer<Memory> check) throws IOException {
        try (Progress progress = new Progress(shell, "Checking", Progress.UNKNOWN)) {
            AtomicLong count = new AtomicLong();
            return input.check(check, () -> progress.reach(count.incrementAndGet()));
        }
    }

    private void store() throws IOException {
        try (OpenStore open = store.embedding().open();
                Input input = input(() -> open.space().profile().zone())) {
            Consumer<Memory> check = memory -> checkVectors(memory, open.larch().embedder());
            Function<String, MemorySpace> spaces =
                    name -> name.isEmpty() ? open.space() : open.larch().space(name);
            long total = input.isLive() ? 0 : check(input, check).memories();
            BatchWriter batches;
            try (Progress progress = new Progress(shell, "Importing", ack ? 0 : total)) {
                batches = new BatchWriter(spaces, input.isLive(), (batch, done) -> {
                    progress.reach(done);
                    if (ack) {
                        batch.forEach(memory -> shell.print(DisplayText.line(memory.id())));
                        shell.out().flush();
                    }
                });
                storeAll(batches, input, check);
            }
            batches.spaces().forEach(name -> summarize(open.larch().space(name)));
            conclude(batches.tally(), outcome(batches), ack);
        }
    }

    private void storeAll(BatchWriter batches, Input input, Consumer<Memory> check) throws IOException {
        try {
            batches.store(input, check);
        } catch (IOException | RuntimeException e) {
            if (batches.done() > 0) {
                shell.tell("Stopped after " + DisplayText.count(batches.done(), "memory")
                        + ", which stay stored. Importing again does not double them.");
            }
            throw e;
        }
    }

    /** The store would refuse it too, but only after the batches before it. */
    private static void checkVectors(Memory memory, Embedder embedder) {
        int length = memory.vector().map(vector -> vector.length).orElse(-1);
        if (length >= 0 && length != embedder.dimensions()) {
            throw new IllegalArgumentException("The vector has %d dimensions, but the embedder %s has %d."
                    .formatted(length, embedder.id(), embedder.dimensions()));
        }
        memory.history().forEach(version -> checkVectors(version, embedder));
    }

    private String outcome(BatchWriter batches) {
        Set<String> spaces = batches.spaces();
        String where = spaces.size() > 1
                ? DisplayText.count(spaces.size(), "space")
                : "the space \"" + spaces.stream().findFirst().orElse(store.spaceName()) + "\"";
        long known = batches.done() - batches.changed();
        return "Stored " + DisplayText.count(batches.changed(), "memory") + " in " + where
                + (known == 0
                        ? "."
                        : "; " + DisplayText.number(known) + (known == 1 ? " was" : " were") + " there already.");
    }

    /** The summary is the result, unless standard output carries ids or memories. */
    private void conclude(Tally tally, String outcome, boolean outputIsTaken) {
        Consumer<String> say = outputIsTaken ? shell::tell : shell::print;
        String formats = tally.memories() == 0 ? "" : " from " + String.join(", ", tally.formats());
        say.accept(
                DisplayText.line("Read " + DisplayText.count(tally.memories(), "memory") + formats + ". " + outcome));
        tally.remarks().forEach(remark -> say.accept(DisplayText.line(remark)));
    }
}
