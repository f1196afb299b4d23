package dev.larch.importers;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.file.InputFile;
import dev.larch.importers.input.Input;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.pass.Format;
import dev.larch.importers.pass.ImportOptions;
import dev.larch.importers.pass.Tally;
import dev.larch.importers.store.BatchWriter;
import dev.larch.importers.store.DryRun;
import dev.larch.importers.time.DateReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads files, folders and archives as memories, as {@code larch import} does. Each setting has the name and the values
 * of that command's option. Input is checked whole before the first memory is handed over: a fault in it is an {@link
 * IllegalArgumentException} that names the file and line. Once it is set up, threads may share an importer.
 */
public final class Importer {
    private final Map<String, String> columns = new LinkedHashMap<>();
    private @Nullable Format format;
    private @Nullable Charset encoding;
    private DateReader.@Nullable Order dateOrder;
    private @Nullable ZoneId zone;
    private String speaker = "";
    private String session = "";
    private boolean skipInvalid;
    private long unpackedLimit;

    /** Overrides detection with a format such as {@code csv} or {@code lines}. */
    public Importer format(String format) {
        this.format = EnumNames.parse(Format.class, format);
        return this;
    }

    /** The encoding of files that are not evidently Unicode. */
    public Importer encoding(Charset encoding) {
        this.encoding = encoding;
        return this;
    }

    /** How to read 01/02/03: {@code dmy}, {@code mdy} or {@code ymd}. */
    public Importer dateOrder(String order) {
        this.dateOrder = EnumNames.parse(DateReader.Order.class, order);
        return this;
    }

    /** The zone of times that name none; otherwise UTC. */
    public Importer zone(ZoneId zone) {
        this.zone = zone;
        return this;
    }

    /** Names the column, field or path of fields that holds the text, id, speaker, time or session. */
    public Importer column(String field, String name) {
        columns.put(field, name);
        return this;
    }

    /** The speaker of memories that name none. */
    public Importer speaker(String speaker) {
        this.speaker = speaker;
        return this;
    }

    /** The session of memories whose file names none. */
    public Importer session(String session) {
        this.session = session;
        return this;
    }

    /** Counts malformed records in the report; otherwise one stops the import. */
    public Importer skipInvalid(boolean skip) {
        this.skipInvalid = skip;
        return this;
    }

    /** The most bytes that an archive may unpack to; otherwise 1 GiB, or 100 times its size if that is more. */
    public Importer unpackedLimit(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("The limit is " + bytes + " bytes; it must be at least 1.");
        }
        this.unpackedLimit = bytes;
        return this;
    }

    /** Hands over each memory of a file, folder or archive, with an id that is the same at every reading. */
    public ImportReport read(Path path, Consumer<Memory> memories) throws IOException {
        return read(input(path), memories);
    }

    /** As {@link #read(Path, Consumer)}, for the file of this name. The stream is left open. */
    public ImportReport read(String fileName, InputStream bytes, Consumer<Memory> memories) throws IOException {
        return read(input(Input.STREAM, fileName, bytes), memories);
    }

    private static ImportReport read(Input input, Consumer<Memory> memories) throws IOException {
        try (input) {
            input.check(memory -> {}, () -> {});
            return new ImportReport(input.read(memory -> {}, read -> memories.accept(read.memory())), 0, 0);
        }
    }

    /**
     * Stores the memories of a file, folder or archive that the space does not have yet. If the space fails or refuses
     * a memory, as for a vector of another length, the batches before it stay, and a repeat does not double them.
     */
    public ImportReport store(Path path, MemorySpace space) throws IOException {
        return store(input(path), space);
    }

    /** As {@link #store(Path, MemorySpace)}, for the file of this name. The stream is left open. */
    public ImportReport store(String fileName, InputStream bytes, MemorySpace space) throws IOException {
        return store(input(Input.STREAM, fileName, bytes), space);
    }

    private static ImportReport store(Input input, MemorySpace space) throws IOException {
        try (input) {
            input.check(memory -> {}, () -> {});
            BatchWriter writer = new BatchWriter(name -> space, false, (batch, done) -> {});
            writer.store(input, memory -> {});
            return new ImportReport(writer.tally(), writer.changed(), writer.replaced());
        }
    }

    /**
     * As {@link #read(String, InputStream, Consumer)}, and reports how many memories {@code store} would store in this
     * space and replace there. One that differs only in its tags, links or feedback is not counted.
     */
    public ImportReport dryRun(String fileName, InputStream bytes, MemorySpace space, Consumer<Memory> memories)
            throws IOException {
        try (Input input = input(Input.STREAM, fileName, bytes)) {
            input.check(memory -> {}, () -> {});
            DryRun run = new DryRun(space);
            Tally tally = input.read(memory -> {}, read -> {
                run.add(read);
                memories.accept(read.memory());
            });
            return new ImportReport(tally, run.changed(), run.replaced());
        }
    }

    private Input input(Path path) {
        return input(path.equals(Input.STREAM) ? path.toAbsolutePath() : path, "", InputStream.nullInputStream());
    }

    private Input input(Path path, String name, InputStream bytes) {
        return new Input(
                List.of(path),
                new InputFile(name, name, CloseShieldInputStream.wrap(bytes), false),
                new ImportOptions(
                        format,
                        encoding,
                        dateOrder,
                        zone,
                        columns,
                        speaker,
                        session,
                        false,
                        skipInvalid,
                        unpackedLimit));
    }
}
