package dev.larch.importers.input;

import dev.larch.Memory;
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

    private static final String STANDARD_INPUT = "-";

    /** Takes what is read. */
    public interface Target {
        /** Takes a memory that has an id, with the name of its conversation's space or the empty string. */
        void accept(String space, Memory memory);
    }

    private final List<String> files;
    private final InputStream standardInput;
    private final ImportOptions options;
    private final boolean live;
    private final Map<String, Spool> spools = new HashMap<>();
    private final Map<String, Lessons> lessons = new HashMap<>();

    /** With {@code stream}, pipes are read as their lines come, and so only once. */
    public Input(List<String> files, InputStream standardInput, ImportOptions options, boolean stream) {
        Aliases.checkFields(options.columns.keySet());
        if (files.contains("")) {
            throw new IllegalArgumentException(
                    "A file's name is empty. Give a file, a folder, or - for standard input.");
        }
        this.files = List.copyOf(files);
        this.standardInput = standardInput;
        this.options = options;
        this.live = stream && files.stream().anyMatch(Input::isPipe);
    }

    public boolean isLive() {
        return live;
    }

    private static boolean isPipe(String file) {
        Path path = Path.of(file);
        return file.equals(STANDARD_INPUT)
                || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /**
     * Reads everything in order. The first reading settles dates and ids for the second, so only check with it.
     *
     * @param check refuses, with an IllegalArgumentException, a memory that could not be stored
     */
    public Report read(Consumer<Memory> check, Target target) throws IOException {
        Report report = new Report();
        Ids ids = new Ids();
        Sources sources = new Sources(report, source -> {
            Lessons learnt = lessons.computeIfAbsent(source.name(), name -> new Lessons(options, live));
            Sink sink = new Sink(source, options, learnt, report, ids, check, target);
            read(source, sink, report);
            sink.finish();
        });
        for (String file : files) {
            if (isPipe(file)) {
                pipe(file, sources);
            } else {
                sources.path(Path.of(file));
            }
        }
        return report;
    }

    private void pipe(String file, Sources sources) throws IOException {
        String name = file.equals(STANDARD_INPUT) ? "standard input" : file;
        Spool spool = spools.get(file);
        if (spool == null) {
            try (InputStream in = file.equals(STANDARD_INPUT) ? standardInput : new FileInputStream(file)) {
                if (live) {
                    sources.stream(new Source(name, "input", in, true), 0);
                    return;
                }
                spool = new Spool(in);
                spools.put(file, spool);
            }
        }
        sources.stream(new Source(name, "input", spool.fromStart(), false), spool.size());
    }

    private void read(Source source, Sink sink, Report report) throws IOException {
        Head text = new Head(new Decoder(source, options.encoding, report::note), source.live());
        String head = text.start();
        Format format = options.format != null ? options.format : Format.detect(source.extension(), head, options);
        if (head.isBlank() && head.length() < Head.LENGTH) {
            report.skipFile("empty", source.name());
            return;
        }
        Lines lines = new Lines(source.name(), text);
        switch (format) {
            case JSONL -> new JsonReader(sink).readLines(lines);
            case JSON -> new JsonReader(sink).readValues(text);
            case CSV -> new TableReader(sink, options.columns).read(head, text);
            case WHATSAPP -> new WhatsAppReader(sink).read(lines);
            case MARKDOWN, TEXT, LINES -> new ProseReader(sink, format).read(lines);
        }
    }

    @Override
    public void close() throws IOException {
        for (Spool spool : spools.values()) {
            spool.close();
        }
    }
}
