package dev.larch.bench.replicas;

import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Utterances;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bench/run erasure}. */
@Command(
        name = "bench/run erasure",
        description = "Counts the bytes that erasing one memory writes, in a directory and in a throwaway PostgreSQL."
                + " Vectors are synthetic. Needs Linux.")
public final class ErasureCommand implements Callable<Integer> {
    private static final int FEWEST_MEMORIES = 1000;

    @Option(names = "--texts", paramLabel = "FILE", description = "Utterances, one to a line. Default: made-up ones.")
    private @Nullable Path texts;

    @Option(names = "--memories", paramLabel = "N", split = ",", description = "Default: 2000,20000.")
    private List<Integer> sizes = List.of(2_000, 20_000);

    @Option(names = "--in", paramLabel = "PLACE", split = ",", description = "Default: directory,postgres.")
    private List<Erasures.Place> places = List.of(Erasures.Place.values());

    @Option(names = "--compact", description = "Also times recalls during a compaction.")
    private boolean compact;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    /** Runs the command, and exits with 1 if a target is missed. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new ErasureCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException {
        String url = ReplicasCommand.databaseUrl();
        if (url == null) {
            return ReplicasCommand.refuse(ReplicasCommand.NO_DATABASE);
        }
        if (!Files.exists(Erasures.COUNTERS)) {
            return ReplicasCommand.refuse("This system has no " + Erasures.COUNTERS + " to count the bytes.");
        }
        if (Collections.min(sizes) < FEWEST_MEMORIES) {
            return ReplicasCommand.refuse(
                    "--memories has " + Collections.min(sizes) + "; the least is " + FEWEST_MEMORIES + ".");
        }
        try {
            int most = Collections.max(sizes);
            List<String> lines = texts == null ? ReplicasCommand.madeUp(most) : Utterances.readUpTo(texts, most);
            boolean met = true;
            for (Erasures.Place place : places) {
                for (int size : sizes) {
                    try (Workspace workspace = new Workspace(url)) {
                        met &= new Erasures(workspace, place, lines, size).run(compact);
                    }
                }
            }
            return met ? 0 : 1;
        } catch (DataException e) {
            return ReplicasCommand.refuse(String.valueOf(e.getMessage()));
        } catch (SQLException e) {
            return ReplicasCommand.refuse("PostgreSQL cannot be used (SQLSTATE " + e.getSQLState() + ").");
        }
    }
}
