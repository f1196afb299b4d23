package dev.larch.importers.input;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import dev.larch.importers.file.FileWalker;
import dev.larch.importers.file.InputFile;
import dev.larch.importers.file.Spool;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The files, folders and pipes of one import. It can be read more than once, unless it is live. */
public final class Input implements Closeable {
    /** Stands for the stream among the files. */
    public static final Path STREAM = Path.of("-");

    /** Takes what is read. */
    public interface Target {
        /** Takes a memory that has an id, with the name of its conversation's space or the empty string. */
        void accept(String space, Memory memory);
    }

    private final List<Path> files;
    private final InputFile stream;
    private final ImportOptions options;
    private final Map<Path, Spool> spools = new HashMap<>();
    private final Map<String, FileFindings> findings = new HashMap<>();

    /** If the stream is live, all pipes are read as their lines come, and so only once. */
    public Input(List<Path> files, InputFile stream, ImportOptions options) {
        FieldNames.checkFields(options.columns().keySet());
        if (files.contains(Path.of(""))) {
            throw new IllegalArgumentException(
                    "A file's name is empty. Give a file, a folder, or - for standard input.");
        }
        this.files = List.copyOf(files);
        this.stream = stream;
        this.options = options;
    }

    public boolean isLive() {
        return stream.live() && files.stream().anyMatch(Input::isPipe);
    }

    private static boolean isPipe(Path path) {
        return path.equals(STREAM) || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /**
     * Reads everything in order. The first reading settles dates and ids for the second, so only check with it.
     *
     * @param check refuses, with an IllegalArgumentException, a memory that could not be stored
     */
    public Tally read(Consumer<Memory> check, Target target) throws IOException {
        Tally tally = new Tally();
        ContentIds ids = new ContentIds();
        boolean live = isLive();
        FileWalker walker = new FileWalker(tally::skipFile, file -> {
            FileFindings learnt = findings.computeIfAbsent(file.name(), name -> new FileFindings(options, live));
            MemoryCollector collector = new MemoryCollector(file, options, learnt, tally, ids, check, target);
            read(file, collector, tally);
            collector.finish();
        });
        for (Path file : files) {
            if (isPipe(file)) {
                pipe(file, walker);
            } else {
                walker.path(file);
            }
        }
        return tally;
    }

    private void pipe(Path file, FileWalker walker) throws IOException {
        String name = file.equals(STREAM) ? stream.name() : file.toString();
        Spool spool = spools.get(file);
        if (spool == null) {
            try (InputStream in = file.equals(STREAM) ? stream.bytes() : new FileInputStream(file.toFile())) {
                if (stream.live()) {
                    walker.stream(new InputFile(name, stream.path(), in, true), 0);
                    return;
                }
                spool = new Spool(in);
                spools.put(file, spool);
            }
        }
        walker.stream(
                new InputFile(name, stream.path(), spool.fromStart(), false),
                spool.channel().size());
    }

    private void read(InputFile file, MemoryCollector collector, Tally tally) throws IOException {
        FileText text = new FileText(file, options.encoding(), tally::note);
        if (text.isBlank()) {
            tally.skipFile("empty", file.name());
            return;
        }
        Format format =
                options.format() != null ? options.format() : Format.detect(file.extension(), text.start(), options);
        switch (format) {
            case JSONL -> new JsonSplitter(collector).readLines(text);
            case JSON -> new JsonSplitter(collector).readValues(text);
            case CSV -> new TableReader(collector, options.columns()).read(text);
            case WHATSAPP -> new WhatsAppReader(collector).read(text);
            case MARKDOWN, TEXT, LINES -> new NoteReader(collector, format, text).read();
        }
    }

    @Override
    public void close() throws IOException {
        for (Spool spool : spools.values()) {
            spool.channel().close();
        }
    }
}
