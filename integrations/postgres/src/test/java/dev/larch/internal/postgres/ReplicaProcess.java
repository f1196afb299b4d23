package dev.larch.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.MemorySpace;
import dev.larch.testing.WordEmbedder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A replica in a JVM of its own, for {@link CrashIT}. It writes numbered notes and reports each step on a line, until
 * a line of input tells it to stop. After the next, it reports what it holds.
 */
final class ReplicaProcess {
    static final List<String> SPACES = List.of("ada", "bob");
    static final String URL = "LARCH_TEST_REPLICA";

    private ReplicaProcess() {}

    /** Takes the cache's directory and the first note's number. */
    public static void main(String[] args) throws IOException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(System.getenv(URL));
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Thread untilStop = new Thread(() -> orders.lines().limit(1).forEach(line -> {}));
        untilStop.setDaemon(true);
        untilStop.start();
        try (Larch larch = open(source, Path.of(args[0]))) {
            for (int note = Integer.parseInt(args[1]); untilStop.isAlive(); note++) {
                write(larch.space(spaceOf(note)), note);
            }
            report("stopped 0");
            orders.readLine();
            report("holds " + digest(larch));
        }
    }

    /** On a busy machine a new JVM's first connection can take longer than the short time-out. */
    private static Larch open(DataSource source, Path cache) {
        while (true) {
            try {
                return Larch.builder()
                        .embedder(new WordEmbedder())
                        .database(source)
                        .databaseTimeout(Duration.ofSeconds(3))
                        .purgeDelay(Duration.ofSeconds(4))
                        .requireOffHeap(true)
                        .open(cache);
            } catch (LarchException e) {
                reportOutage(e, 0);
            }
        }
    }

    private static void reportOutage(LarchException failure, int note) {
        if (failure.reason() != LarchException.Reason.UNAVAILABLE) {
            throw failure;
        }
        report("failed " + note);
    }

    static String spaceOf(int note) {
        return SPACES.get(note % SPACES.size());
    }

    static int digest(Larch larch) {
        return SPACES.stream()
                .map(larch::space)
                .map(space -> List.of(Contents.export(space), Contents.trees(space, false)))
                .toList()
                .hashCode();
    }

    /** No id is given, so nothing but the journal keeps a note from being stored twice. */
    private static void write(MemorySpace space, int note) {
        try {
            report("writing " + note);
            String id = space.remember(Contents.sentence(note)).id();
            report("written " + note);
            if (note % 15 == 0) {
                report("forgetting " + note);
                space.forget(id);
                report("forgotten " + note);
            }
        } catch (LarchException e) {
            reportOutage(e, note);
        }
    }

    private static void report(String line) {
        System.out.print(line + "\n");
        System.out.flush();
    }
}
