package dev.larch.bench.speed;

import dev.larch.Embedder;
import dev.larch.bench.data.CachedEmbedder;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.speed.engine.Capacity;
import dev.larch.bench.speed.engine.EngineResult;
import dev.larch.bench.speed.engine.Scratch;
import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.Questions;
import dev.larch.bench.speed.index.Upkeep;
import dev.larch.bench.speed.index.Workload;
import dev.larch.bench.speed.index.Workloads;
import dev.larch.bench.speed.report.Measurements;
import dev.larch.bench.speed.sample.Sample;
import dev.larch.bench.speed.sample.Split;
import dev.larch.onnx.OnnxEmbedder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of the chosen parts, on one sample at rising sizes. */
final class Run {
    /** What can be measured. */
    enum Part {
        INDEX,
        PEERS,
        FRONTIER,
        ENGINE,
        MILLION
    }

    private static final int MILLION = 1_000_000;
    private static final int DEFAULT_DIMENSIONS = 384;

    private final String source;
    private final Sample sample;
    private final List<Integer> sizes;
    private final Set<Part> parts;
    private final List<Corpus> conversations;
    private final PrintWriter progress;
    private final Instant start = Instant.now();
    private final List<String> notes = new ArrayList<>();
    private final List<Upkeep> upkeep = new ArrayList<>();
    private final List<IndexResult> index = new ArrayList<>();
    private @Nullable Questions questions;

    Run(
            String source,
            Sample sample,
            List<Integer> sizes,
            Set<Part> parts,
            List<Corpus> conversations,
            PrintWriter progress) {
        this.conversations = conversations;
        this.source = source;
        this.sample = sample;
        this.sizes = sizes;
        this.parts = parts;
        this.progress = progress;
    }

    Measurements measure(int passes) throws IOException, InterruptedException {
        int largest = sizes.get(sizes.size() - 1);
        try (Scratch scratch = Scratch.create()) {
            Trials trials = new Trials(scratch.path(), passes, (long) largest * sample.dimensions() * Float.BYTES);
            if (parts.contains(Part.INDEX) || wantsPeers()) {
                indexes(trials, prepare(scratch.path()));
            }
            EngineResult engine = null;
            if (parts.contains(Part.ENGINE)) {
                announce("the engine");
                engine = trials.engine(Jvm.current(), source, sample.dimensions(), sizes);
            }
            Optional<Capacity> million = Optional.empty();
            if (parts.contains(Part.MILLION)) {
                announce("a million synthetic memories in a heap of 2 GiB");
                million = trials.capacity(Jvm.current(), MILLION, DEFAULT_DIMENSIONS);
                if (million.isEmpty()) {
                    notes.add("MISSED: a million memories did not run in -Xmx2g.");
                }
            }
            return new Measurements(
                    source,
                    sample.dimensions(),
                    largest,
                    index,
                    upkeep,
                    questions,
                    engine,
                    million.orElse(null),
                    notes);
        }
    }

    private List<Path> prepare(Path scratch) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int size : sizes) {
            announce("exact answers, allocation and removal at " + size);
            Workload workload = Workloads.of(Split.of(sample, size));
            Path file = scratch.resolve(size + ".workload");
            workload.write(file);
            files.add(file);
            if (parts.contains(Part.INDEX) || parts.contains(Part.PEERS)) {
                upkeep.add(Upkeep.measure(workload));
            }
            if (size == sizes.get(sizes.size() - 1) && !conversations.isEmpty()) {
                announce("real questions");
                try (Embedder embedder = new CachedEmbedder(new OnnxEmbedder(), CachedEmbedder.defaultFolder())) {
                    questions = Questions.measure(workload, conversations, embedder);
                }
            }
        }
        return files;
    }

    private void indexes(Trials trials, List<Path> workloads) throws IOException, InterruptedException {
        boolean compare = wantsPeers() && Jvm.peers().isPresent();
        if (wantsPeers() && !compare) {
            note("The peers need JDK 25, and none was found, so Larch is measured alone."
                    + " Install one, or name its folder in LARCH_PEER_JDK.");
        }
        for (Contender contender : Contender.values()) {
            if (contender == Contender.LARCH
                    || (compare && parts.contains(contender.isVariant() ? Part.FRONTIER : Part.PEERS))) {
                Optional<Jvm> jvm = compare ? jvmOf(contender) : Optional.of(Jvm.current());
                if (jvm.isEmpty()) {
                    note("No JDK 17 was found, so Larch is measured on 25 only.");
                    continue;
                }
                announce(contender.label());
                List<IndexResult> results = trials.index(contender, jvm.get(), workloads);
                if (results.isEmpty()) {
                    note("JVector's native kernel does not run on this machine, so only its other one is measured.");
                }
                index.addAll(results);
            }
        }
    }

    private boolean wantsPeers() {
        return parts.contains(Part.PEERS) || parts.contains(Part.FRONTIER);
    }

    private static Optional<Jvm> jvmOf(Contender contender) {
        return contender.isPeer() ? Jvm.peers() : Jvm.larchOn(contender == Contender.LARCH_17 ? 17 : 25);
    }

    private void note(String note) {
        progress.println(note);
        notes.add(note);
    }

    private void announce(String what) {
        Duration spent = Duration.between(start, Instant.now());
        progress.printf("[%d:%02d] Measuring %s%n", spent.toMinutes(), spent.toSecondsPart(), what);
        progress.flush();
    }
}
