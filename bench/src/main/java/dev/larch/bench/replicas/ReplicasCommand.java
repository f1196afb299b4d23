package dev.larch.bench.replicas;

import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Utterances;
import dev.larch.onnx.OnnxEmbedder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bench/run replicas}. */
@Command(
        name = "bench/run replicas",
        description = "Measures a store in PostgreSQL beside an embedded one, on a throwaway server. To use your own,"
                + " set LARCH_TEST_DATABASE to its JDBC URL; the run makes a schema there and drops it again.")
public final class ReplicasCommand implements Callable<Integer> {
    static final String NO_DATABASE = "LARCH_TEST_DATABASE must be a jdbc:postgresql: URL.";

    private static final int FEWEST_MEMORIES = 200;

    /** The driver's warning about a bad URL quotes the password. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    @Option(names = "--texts", paramLabel = "FILE", description = "Utterances, one to a line. Default: made-up ones.")
    private @Nullable Path texts;

    @Option(names = "--memories", paramLabel = "N", description = "The size of the space. Default: 10000.")
    private int memories = 10_000;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    /** Runs the command, and exits with 1 if a target is missed. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new ReplicasCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        String url = databaseUrl();
        if (url == null) {
            return refuse(NO_DATABASE);
        }
        if (memories < FEWEST_MEMORIES) {
            return refuse("--memories is " + memories + "; the least is " + FEWEST_MEMORIES + ".");
        }
        int count = memories + Comparison.QUERIES;
        try (OnnxEmbedder embedder = new OnnxEmbedder();
                Workspace workspace = new Workspace(url)) {
            List<String> lines = texts == null ? madeUp(count) : Utterances.read(texts, count);
            return new Comparison(workspace, embedder, lines).run() ? 0 : 1;
        } catch (DataException e) {
            return refuse(String.valueOf(e.getMessage()));
        } catch (SQLException e) {
            return refuse("PostgreSQL cannot be used (SQLSTATE " + e.getSQLState() + ").");
        }
    }

    static @Nullable String databaseUrl() {
        DRIVER_LOG.setLevel(Level.OFF);
        String url = System.getenv("LARCH_TEST_DATABASE");
        return url == null || org.postgresql.Driver.parseURL(url, null) == null ? null : url;
    }

    static int refuse(String message) {
        System.err.println(message);
        return 2;
    }

    static List<String> madeUp(int count) {
        List<List<String>> parts = Stream.of(
                        "I|My sister|Our neighbour|The new manager|An old friend|My teacher|Her son|The doctor",
                        "bought|lost|painted|repaired|borrowed|sold|described|photographed|ordered|found",
                        "a red|an old|a tiny|an expensive|a broken|a wooden|a famous|a second",
                        "bicycle|piano|boat|lamp|camera|tent|clock|sofa|guitar|telescope|kettle|map",
                        "in Lisbon|at the market|near the station|on the coast|at work|in the attic|online",
                        "last week.|in March.|this morning.|years ago.|on Sunday.|before the holidays.")
                .map(choices -> List.of(choices.split("\\|", -1)))
                .toList();
        Random random = new Random(1);
        return Stream.generate(() -> parts.stream()
                        .map(choices -> choices.get(random.nextInt(choices.size())))
                        .collect(Collectors.joining(" ")))
                .limit(count)
                .toList();
    }
}
