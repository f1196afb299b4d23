package dev.larch.importers.input;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import dev.larch.importers.file.FileWalker;
import dev.larch.importers.file.InputFile;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.file.Remedy;
import dev.larch.importers.file.Spool;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.Findings;
import dev.larch.importers.pass.ImportOptions;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.Pass;
import dev.larch.importers.pass.ReadMemory;
import dev.larch.importers.pass.Tally;
import dev.larch.importers.reader.FormatDispatcher;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The files, folders and pipes of one import. It can be read more than once, unless it is live. */
public final class Input implements Closeable {
    /** Stands for the stream among the files. */
    public static final Path STREAM = Path.of("-");

    private final List<Path> files;
    private final InputFile stream;
    private final ImportOptions options;
    private final Map<Path, Spool> spools = new HashMap<>();
    private final Findings findings;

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
        this.findings = new Findings(options, isLive());
    }

    public boolean isLive() {
        return stream.live() && files.stream().anyMatch(Input::isPipe);
    }

    private static boolean isPipe(Path path) {
        return path.equals(STREAM) || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /**
     * Reads everything once, to refuse what is malformed and to settle dates and ids. A live input cannot be checked.
     *
     * @param check refuses, with an IllegalArgumentException, a memory that could not be stored
     */
    public Tally check(Consumer<Memory> check, Runnable progress) throws IOException {
        try {
            return read(new Pass(options, findings, check, memory -> progress.run()));
        } catch (MalformedInput fault) {
            Advice advice = new Advice(other -> read(new Pass(other, new Findings(other, false), check, memory -> {})));
            throw advice.explain(fault, options);
        }
    }

    /** Reads everything in order, after {@link #check} unless it is live. */
    public Tally read(Consumer<Memory> check, Consumer<ReadMemory> target) throws IOException {
        try {
            return read(new Pass(options, findings, check, target));
        } catch (MalformedInput fault) {
            throw Advice.explainUntried(fault);
        }
    }

    private Tally read(Pass pass) throws IOException {
        for (Path file : files) {
            read(file, pass);
        }
        pass.columns()
                .checkMatched(DisplayText.cut(files.stream().map(this::name).collect(Collectors.joining(", ")), 200));
        return pass.tally();
    }

    private void read(Path path, Pass pass) throws IOException {
        Tally tally = pass.tally();
        long before = tally.memories();
        AtomicBoolean filled = new AtomicBoolean();
        FileWalker walker = new FileWalker(
                options.unpackedLimit(),
                tally::memories,
                (reason, member) -> {
                    filled.set(true);
                    tally.skipFile(reason, member);
                },
                file -> {
                    FileText text = new FileText(file, options.encoding(), tally::note);
                    if (text.isBlank()) {
                        tally.skipFile("empty", file.name());
                    } else {
                        filled.set(true);
                        FormatDispatcher.read(
                                text,
                                new MemoryCollector(file, pass),
                                files.size() == 1 && file.name().equals(name(path)));
                    }
                });
        if (isPipe(path)) {
            pipe(path, walker);
        } else {
            walker.path(path);
        }
        if (filled.get() && tally.memories() == before) {
            boolean othersMayServe = before > 0 || !path.equals(files.get(files.size() - 1));
            if (!pass.options().skipInvalid() || !othersMayServe) {
                String skips = before > 0
                        ? ""
                        : tally.skips().stream()
                                .limit(3)
                                .map(skip -> " " + skip)
                                .collect(Collectors.joining());
                throw new MalformedInput(
                        name(path),
                        "It is not empty, but no memory was found in it." + skips,
                        List.of(Remedy.SKIP_INVALID));
            }
            tally.skipFile("no memory was found in it", name(path));
        }
    }

    private String name(Path file) {
        return file.equals(STREAM) ? stream.name() : file.toString();
    }

    private void pipe(Path file, FileWalker walker) throws IOException {
        String name = name(file);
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

    @Override
    public void close() throws IOException {
        for (Spool spool : spools.values()) {
            spool.channel().close();
        }
    }
}
