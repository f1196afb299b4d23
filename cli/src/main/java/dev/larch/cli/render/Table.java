package dev.larch.cli.render;

import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.importers.reader.FormulaGuard;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Memories as CSV, in which no cell is a formula. Every cell is quoted, so that no separator can split one. */
public final class Table {
    public static final String HEADER = "id,time,speaker,session,text,metadata";

    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setQuoteMode(QuoteMode.ALL).get();

    private Table() {}

    public static String row(Memory memory) {
        String metadata = memory.metadata().isEmpty()
                ? ""
                : Json.write(MemoryJson.write(memory).get("metadata"));
        return FORMAT.format(Stream.of(
                        memory.id(),
                        memory.time().toString(),
                        memory.speaker(),
                        memory.session(),
                        memory.text(),
                        metadata)
                .map(cell -> FormulaGuard.guard(DisplayText.safe(cell.replace("\r\n", "\n"))))
                .toArray());
    }
}
