package dev.larch.bench.speed;

import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Locomo;
import dev.larch.bench.speed.Run.Part;
import dev.larch.bench.speed.report.Report;
import dev.larch.bench.speed.sample.Sample;
import dev.larch.bench.speed.sample.Split;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of {@code bench/run speed}. */
@Command(
        name = "bench/run speed",
        description = "Measures Larch beside its peers and prints the ratios. Run it on an idle machine.",
        sortOptions = false)
public final class SpeedCommand implements Callable<Integer> {
    private static final List<Integer> QUICK_SIZES = List.of(2_000, 20_000);
    private static final List<Integer> FULL_SIZES = List.of(2_000, 20_000, 200_000);
    private static final int MIN_SIZE = 200;
    private static final int MAX_SIZE = 10_000_000;
    private static final int MAX_DIMENSIONS = 8192;

    @Option(names = "--quick", description = "Stop at 20,000 memories and repeat less: a few minutes.")
    private boolean quick;

    @Option(
            names = "--texts",
            paramLabel = "FILE",
            description = "A text on each line, gzipped or not, or a folder of such files. Default: synthetic data.")
    private @Nullable Path texts;

    @Option(
            names = "--questions",
            paramLabel = "PATH",
            description =
                    "LoCoMo's file or folder. Its held-out conversations are put among the texts, and their questions to the index.")
    private @Nullable Path questions;

    @Option(names = "--json", paramLabel = "FILE", description = "Default: speed.json in the output folder.")
    private @Nullable Path json;

    @Option(names = "--out", paramLabel = "DIR", description = "Where the plots go. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of(System.getProperty("larch.out", "speed"));

    @Option(names = "--sizes", paramLabel = "N", split = ",", description = "Default: 2000,20000,200000.")
    private @Nullable List<Integer> sizes;

    @Option(names = "--dimensions", paramLabel = "N", description = "Of synthetic data. Default: ${DEFAULT-VALUE}.")
    private int dimensions = 384;

    @Option(
            names = "--parts",
            paramLabel = "PART",
            split = ",",
            description =
                    "Some of index, peers, frontier, engine and million. Default: all; with --quick, index, peers and engine.")
    private @Nullable Set<Part> parts;

    @Option(names = "--check", description = "Fail if a target is missed that is counted and not timed.")
    private boolean check;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    private boolean help;

    private final PrintWriter results;
    private final PrintWriter progress;

    private SpeedCommand(PrintWriter results, PrintWriter progress) {
        this.results = results;
        this.progress = progress;
    }

    @SuppressWarnings("DefaultCharset") // The terminal's.
    public static void main(String[] args) {
        System.exit(run(new PrintWriter(System.out, true), new PrintWriter(System.err, true), args));
    }

    static int run(PrintWriter results, PrintWriter progress, String... args) {
        return new CommandLine(new SpeedCommand(results, progress))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(results)
                .setErr(progress)
                .execute(args);
    }

    @Override
    public Integer call() throws InterruptedException {
        try {
            return measure();
        } catch (DataException e) {
            progress.println(e.getMessage());
            return 2;
        } catch (Trials.Failure e) {
            progress.println(e.getMessage());
            return 1;
        } catch (IOException | UncheckedIOException e) {
            progress.println("A file cannot be read or written: " + e);
            return 1;
        }
    }

    private int measure() throws IOException, InterruptedException {
        List<Integer> wanted = wantedSizes();
        Path jsonFile = (json == null ? out.resolve("speed.json") : json).toAbsolutePath();
        if (Files.isDirectory(jsonFile)) {
            throw new DataException("--json takes a file, but " + jsonFile + " is a folder.");
        }
        List<Corpus> conversations = conversations();
        Files.createDirectories(out);
        Files.createDirectories(jsonFile.getParent());
        String source =
                texts == null ? Sample.SYNTHETIC : texts.toAbsolutePath().toString();
        Sample sample = Sample.open(source, wanted.get(wanted.size() - 1) + Split.QUERIES, dimensions);
        Set<Part> chosen = parts != null
                ? parts
                : quick ? EnumSet.of(Part.INDEX, Part.PEERS, Part.ENGINE) : EnumSet.allOf(Part.class);
        Run run = new Run(source, sample, fit(wanted, sample.lines()), chosen, conversations, progress);
        Report report = Report.of(run.measure(quick ? 2 : 3));
        report.print(results);
        report.write(jsonFile, out);
        progress.println("Wrote " + jsonFile + ", and any plots to " + out);
        return check && report.missesACount() ? 1 : 0;
    }

    private List<Corpus> conversations() {
        if (questions == null) {
            return List.of();
        }
        if (texts == null) {
            throw new DataException("--questions needs --texts, since synthetic vectors are of no language.");
        }
        List<Corpus> all = Locomo.read(questions).corpora();
        List<Corpus> heldOut = all.stream()
                .filter(corpus -> corpus.part().equals(Corpus.HELD_OUT))
                .toList();
        return heldOut.isEmpty() ? all : heldOut;
    }

    private List<Integer> wantedSizes() {
        List<Integer> given = sizes != null ? sizes : quick ? QUICK_SIZES : FULL_SIZES;
        if (given.isEmpty() || given.stream().anyMatch(size -> size < MIN_SIZE || size > MAX_SIZE)) {
            throw new DataException(
                    "--sizes must be from " + MIN_SIZE + " to " + MAX_SIZE + ", but are " + given + ".");
        }
        if (dimensions < 2 || dimensions > MAX_DIMENSIONS) {
            throw new DataException(
                    "--dimensions must be from 2 to " + MAX_DIMENSIONS + ", but is " + dimensions + ".");
        }
        return given.stream().distinct().sorted().toList();
    }

    /** Replaces the sizes that a short file cannot fill with the largest that it can. */
    static List<Integer> fit(List<Integer> sizes, int lines) {
        int room = lines - Math.min(Split.QUERIES, lines / 10);
        if (room < MIN_SIZE) {
            throw new DataException("There are " + lines + " lines of text, too few to measure; give 250 or more.");
        }
        return sizes.get(sizes.size() - 1) <= room
                ? sizes
                : Stream.concat(sizes.stream().filter(size -> size < room), Stream.of(room))
                        .toList();
    }
}
