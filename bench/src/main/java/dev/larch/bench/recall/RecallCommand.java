package dev.larch.bench.recall;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.recall.fit.Fit;
import dev.larch.bench.recall.method.CachedReranker;
import dev.larch.bench.recall.method.Setup;
import dev.larch.bench.recall.report.Report;
import dev.larch.bench.recall.report.Terminal;
import dev.larch.bench.recall.study.Lab;
import dev.larch.bench.recall.study.Targets;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** {@code bench/run recall}. It exits with 0 when done, 1 if it failed, and 2 for bad usage or input. */
@Command(
        name = "bench/run recall",
        description = "Evaluates Larch's recall beside its baselines. Without a data set, it uses the demo's.",
        customSynopsis = "bench/run recall [OPTIONS]",
        sortOptions = false,
        usageHelpWidth = 110)
public final class RecallCommand implements Callable<Integer> {
    @ArgGroup(validate = false, heading = "%nData:%n", order = 1)
    DataOptions data = new DataOptions();

    @ArgGroup(validate = false, heading = "%nStudies:%n", order = 2)
    StudyOptions studies = new StudyOptions();

    @ArgGroup(validate = false, heading = "%nModels:%n", order = 3)
    ModelOptions models = new ModelOptions();

    @ArgGroup(validate = false, heading = "%nFiles to write:%n", order = 4)
    OutputOptions output = new OutputOptions();

    @Option(
            names = "--fit",
            paramLabel = "DIR",
            description = "Fits the weights on the data sets, and writes them there.")
    @Nullable
    Path fit;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds shuffles, mixtures and intervals; 1 by default.")
    long seed = 1;

    @Option(
            names = "--theta0",
            paramLabel = "X",
            description = "The topic tree's threshold at the root; 0.4 by default.")
    double theta0 = 0.4;

    @Option(names = "--lambda", paramLabel = "X", description = "How fast it rises with depth; 0.5 by default.")
    double lambda = 0.5;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final PrintWriter out;
    private final Progress progress;

    private RecallCommand(PrintWriter out, Progress progress) {
        this.out = out;
        this.progress = progress;
    }

    @SuppressWarnings("DefaultCharset") // A terminal reads the platform's.
    public static void main(String[] args) {
        System.exit(run(new PrintWriter(System.out), new PrintWriter(System.err), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        Progress progress = new Progress(err, Boolean.getBoolean("larch.terminal"));
        int status = new CommandLine(new RecallCommand(out, progress))
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, given) -> {
                    err.println(Terminal.harmless(problem.getMessage() + ". See bench/run recall --help."));
                    return ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((problem, command, parsed) -> {
                    progress.clear();
                    boolean input = problem instanceof DataException || problem instanceof IllegalArgumentException;
                    if (!input && !(problem instanceof LarchException || problem instanceof UncheckedIOException)) {
                        throw problem;
                    }
                    err.println(Terminal.harmless(message(problem)));
                    return input ? ExitCode.USAGE : ExitCode.SOFTWARE;
                })
                .execute(args);
        out.flush();
        err.flush();
        return status;
    }

    /** The engine keeps a model's own words out of its message, for the sake of logs. Here they are the user's to see. */
    private static String message(Exception problem) {
        Throwable cause = problem.getCause();
        boolean hidden = problem instanceof LarchException && cause != null && cause.getMessage() != null;
        return problem.getMessage()
                + (hidden ? " (" + Objects.requireNonNull(cause).getMessage() + ")" : "");
    }

    @Override
    public Integer call() {
        // The builder knows the ranges, and says so before any data is read.
        Larch.builder().thresholds(theta0, lambda);
        if (!data.sets.isEmpty()) {
            studies.preferContexts();
        }
        output.check(studies.compares());
        List<Dataset> datasets = data.read(seed);
        List<Consumer<Lab>> plan = studies.plan(datasets, models, output::add);
        try (Embedder embedder = models.embedder();
                CachedReranker reranker = models.reranker()) {
            Setup setup = new Setup(embedder, models.summarizer(), reranker, theta0, lambda, seed);
            Report report = new Report(settings(setup));
            if (fit != null) {
                Fit.run(datasets, setup, fit, report, progress);
                publish(report);
                return ExitCode.OK;
            }
            Targets targets = new Targets();
            for (Dataset dataset : datasets) {
                for (Consumer<Lab> study : plan) {
                    study.accept(new Lab(dataset, setup, report, targets, progress));
                    publish(report);
                }
            }
            if (studies.targets) {
                targets.report(report);
                publish(report);
            }
            if (reranker != null) {
                reranker.reportCost(report);
                publish(report);
            }
            List<String> fallen = output.holdToRecord(targets);
            fallen.forEach(out::println);
            return fallen.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    /** After every study, so that a run that is stopped keeps what it has measured. */
    private void publish(Report report) {
        progress.clear();
        out.print(report.newText());
        out.flush();
        output.write(report);
    }

    private Map<String, Object> settings(Setup setup) {
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("embedder", setup.embedder().id());
        settings.put("summarizer", models.summarizer);
        if (models.reranker != null) {
            settings.put("reranker", models.reranker);
        }
        if (models.chatModel != null) {
            settings.put("chat model", models.chatModel);
        }
        settings.put("theta0", theta0);
        settings.put("lambda", lambda);
        settings.put("seed", seed);
        return settings;
    }
}
