package dev.larch.cli.command;

import dev.larch.importers.pass.Format;
import dev.larch.importers.pass.ImportOptions;
import dev.larch.importers.time.DateReader;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that settle what a file cannot tell about itself. */
final class ImportFlags {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "One of ${COMPLETION-CANDIDATES}. Default: detected.")
    private @Nullable Format format;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1251. Default: detected.")
    private @Nullable Charset encoding;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "How to read 01/02/03: ${COMPLETION-CANDIDATES}. Default: told from the file.")
    private DateReader.@Nullable Order dateOrder;

    @Option(
            names = "--column",
            paramLabel = "FIELD=NAME",
            description = "The column or JSON field that holds the text, id, speaker, time or session. "
                    + "A path such as author.name goes into nested records. In a table without a header, its number.")
    private Map<String, String> columns = new LinkedHashMap<>();

    @Option(names = "--speaker", paramLabel = "NAME", description = "The speaker of memories that name none.")
    private String speaker = "";

    @Option(names = "--session", paramLabel = "NAME", description = "The session of memories whose file names none.")
    private String session = "";

    @Option(
            names = "--space-per-conversation",
            description = "Puts each conversation of an export into a space named by its id.")
    private boolean spacePerConversation;

    @Option(names = "--skip-invalid", description = "Skips malformed records. By default one stops the import.")
    private boolean skipInvalid;

    boolean spacePerConversation() {
        return spacePerConversation;
    }

    ImportOptions options(@Nullable ZoneId zone) {
        return new ImportOptions(
                format, encoding, dateOrder, zone, columns, speaker, session, spacePerConversation, skipInvalid, 0);
    }
}
