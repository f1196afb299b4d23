package dev.larch.bench.speed;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.bench.speed.engine.Capacity;
import dev.larch.bench.speed.engine.EngineResult;
import dev.larch.bench.speed.engine.EngineTrial;
import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.IndexTrial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs each trial in a JVM of its own and reads its result. */
final class Trials {
    private static final String CAPACITY_HEAP = "-Xmx2g";
    private static final String EXIT_WHEN_FULL = "-XX:+ExitOnOutOfMemoryError";

    private final ObjectMapper json = new ObjectMapper();
    private final Path result;
    private final int passes;
    private final List<String> heap;

    /** A trial failed; its JVM has said why. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failure(String message) {
            super(message);
        }
    }

    /** Every contender gets the same heap, which is fixed so that none is timed while it grows. */
    Trials(Path scratch, int passes, long vectorBytes) {
        this.passes = passes;
        result = scratch.resolve("result.json");
        long megabytes = 768 + ((6 * vectorBytes) >> 20);
        heap = List.of("-Xms" + megabytes + "m", "-Xmx" + megabytes + "m", "-XX:+AlwaysPreTouch", EXIT_WHEN_FULL);
    }

    /** Returns nothing for JVector's native kernel on a machine that it was not built for. */
    List<IndexResult> index(Contender contender, Jvm jvm, List<Path> workloads)
            throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(heap);
        flags.addAll(contender.jvmFlags());
        List<String> args = new ArrayList<>(List.of(result.toString(), contender.name(), Integer.toString(passes)));
        workloads.forEach(file -> args.add(file.toString()));
        int status = jvm.run(flags, IndexTrial.class, args);
        if (status == IndexTrial.WRONG_KERNEL && contender == Contender.JVECTOR_NATIVE) {
            return List.of();
        }
        if (status == IndexTrial.WRONG_KERNEL) {
            throw new Failure(
                    "The vector kernel of " + contender.label() + " is not active, so no ratio would be fair.");
        }
        return List.of(read(status, contender.label(), IndexResult[].class));
    }

    EngineResult engine(Jvm jvm, String source, int dimensions, List<Integer> sizes)
            throws IOException, InterruptedException {
        List<String> args = new ArrayList<>(
                List.of(result.toString(), source, Integer.toString(dimensions), Integer.toString(passes)));
        sizes.forEach(size -> args.add(size.toString()));
        return read(jvm.run(heap, EngineTrial.class, args), "the engine", EngineResult.class);
    }

    /** Returns nothing if the JVM did not last. */
    Optional<Capacity> capacity(Jvm jvm, int size, int dimensions) throws IOException, InterruptedException {
        List<String> args = List.of(result.toString(), Integer.toString(size), Integer.toString(dimensions));
        int status = jvm.run(List.of(CAPACITY_HEAP, EXIT_WHEN_FULL), Capacity.class, args);
        return status == 0 ? Optional.of(read(status, "capacity", Capacity.class)) : Optional.empty();
    }

    private <T> T read(int status, String name, Class<T> type) throws IOException {
        if (status != 0) {
            throw new Failure("Measuring " + name + " failed with exit status " + status + ".");
        }
        return json.readValue(result.toFile(), type);
    }
}
