package dev.larch.cli.command;

import dev.larch.cli.render.Table;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a whole space, or one of its trees. */
@Command(
        description = {
            "Prints the space in the memory format or as CSV, or a tree as DOT or Mermaid.",
            "Memories come in time order. Only the memory format, jsonl, holds everything."
        })
public final class ExportCommand extends StoreCommand {
    enum Form {
        JSONL,
        CSV,
        DOT,
        MERMAID
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: jsonl.")
    private Form format = Form.JSONL;

    @Mixin
    private final TreeOptions part = new TreeOptions();

    public ExportCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        if (part.isGiven() && (format == Form.JSONL || format == Form.CSV)) {
            throw new IllegalArgumentException("A tree's options go with --format dot or --format mermaid.");
        }
        read(space -> {
            switch (format) {
                case JSONL -> printAll(space.export().map(memory -> Json.write(MemoryJson.write(memory))));
                case CSV -> {
                    shell.print(Table.HEADER);
                    printAll(space.export().map(Table::row));
                }
                case DOT ->
                    part.outline(space, Integer.MAX_VALUE, Integer.MAX_VALUE).dot(shell::print);
                // Mermaid refuses to draw more than 500 edges.
                case MERMAID -> part.outline(space, 2, 12).mermaid(shell::print);
            }
        });
    }
}
