package dev.larch.bench.tasks;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.bench.data.CachedEmbedder;
import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Hoh;
import dev.larch.bench.data.Minerva;
import dev.larch.bench.recall.report.Terminal;
import dev.larch.onnx.OnnxEmbedder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** {@code bench/run minerva} and {@code bench/run hoh}. */
@Command(name = "bench/run", mixinStandardHelpOptions = true, scope = CommandLine.ScopeType.INHERIT)
public final class TasksCommand {
    private final Supplier<Embedder> embedders;
    private final PrintWriter out;

    private TasksCommand(Supplier<Embedder> embedders, PrintWriter out) {
        this.embedders = embedders;
        this.out = out;
    }

    @SuppressWarnings("DefaultCharset") // A terminal reads the platform's.
    public static void main(String[] args) {
        System.exit(run(
                () -> new CachedEmbedder(new OnnxEmbedder(), CachedEmbedder.defaultFolder()),
                new PrintWriter(System.out, true),
                args));
    }

    static int run(Supplier<Embedder> embedders, PrintWriter out, String... args) {
        return new CommandLine(new TasksCommand(embedders, out))
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((problem, command, parsed) -> {
                    if (!(problem instanceof DataException || problem instanceof IllegalArgumentException)) {
                        throw problem;
                    }
                    command.getErr().println(Terminal.harmless(String.valueOf(problem.getMessage())));
                    return ExitCode.USAGE;
                })
                .execute(args);
    }

    @Command(description = "Puts Minerva's search and counting tasks to the engine. It fails unless all are right.")
    int minerva(@Parameters(paramLabel = "PATH", description = "A task file, or a folder of them.") Path path) {
        return inStore(larch -> MinervaTask.run(Minerva.read(path), larch, out) ? ExitCode.OK : ExitCode.SOFTWARE);
    }

    @Command(description = "Reports how often outdated evidence is recalled before the current.")
    int hoh(@Parameters(paramLabel = "FILE", description = "HoH-QAs as JSON or JSON Lines.") Path file) {
        return inStore(larch -> {
            HohTask.run(Hoh.read(file), larch.space("hoh"), out);
            return ExitCode.OK;
        });
    }

    private int inStore(ToIntFunction<Larch> task) {
        try (Embedder embedder = embedders.get();
                Larch larch = Larch.builder()
                        .embedder(embedder)
                        .executor(summaries -> {})
                        .inMemory()) {
            return task.applyAsInt(larch);
        }
    }
}
