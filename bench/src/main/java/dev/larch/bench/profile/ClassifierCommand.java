package dev.larch.bench.profile;

import dev.larch.Embedder;
import dev.larch.bench.data.CachedEmbedder;
import dev.larch.bench.profile.Regression.Input;
import dev.larch.bench.profile.TrainingSentences.Example;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.Features;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.classify.LinearModel;
import dev.larch.onnx.OnnxEmbedder;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bench/run classifier}. */
@Command(name = "bench/run classifier", description = "Fits the sentence classifier, and writes its weights.")
public final class ClassifierCommand implements Callable<Integer> {
    private static final int FOLDS = 5;
    private static final double WORD_DROPOUT = 0.12;
    private static final double FEATURE_DROPOUT = 0.18;
    private static final double USUAL_COUNT = 120;
    private static final int FEWEST_COUNTED = 3;
    private static final double MOST_ADMIXTURE = 0.6;
    private static final float WORDING_RATE = 0.6f;
    private static final float MEANING_RATE = 0.7f;

    @Option(names = "--out", paramLabel = "DIR", description = "Where the weights go. Default: the engine's resources.")
    private Path out = Path.of("engine/src/main/resources/dev/larch/internal/classify");

    @Option(names = "--model", paramLabel = "DIR", description = "Fits for this embedder, and not the bundled one.")
    private @Nullable Path model;

    @Option(names = "--validate", description = "Writes nothing, and tests on a fifth of the patterns, left out.")
    private boolean validate;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    private final TrainingSentences sentences = new TrainingSentences();
    private final Map<String, float[]> vectors = new HashMap<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new ClassifierCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<Example> all = sentences.examples();
        try (Embedder embedder = new CachedEmbedder(
                model == null ? new OnnxEmbedder() : OnnxEmbedder.fromFolder(model), CachedEmbedder.defaultFolder())) {
            List<String> texts = all.stream().map(Example::embedded).toList();
            List<float[]> embedded = embedder.embed(texts);
            IntStream.range(0, texts.size()).forEach(i -> vectors.put(texts.get(i), embedded.get(i)));
            if (validate) {
                validate(all);
            } else {
                Files.createDirectories(out);
                Files.write(out.resolve(Classifier.WORDING_FILE), fitWording(all));
                Files.write(out.resolve(Classifier.meaningFile(embedder.id())), fitMeaning(all));
                System.out.println("Fitted on " + all.size() + " sentences. The weights are in " + out + ".");
            }
        }
        return 0;
    }

    private float[] vector(Example example) {
        return Objects.requireNonNull(vectors.get(example.embedded()));
    }

    /** A feature of one pattern alone is that pattern learnt by heart, and is left out unless it is a word. */
    private byte[] fitWording(List<Example> examples) {
        IntSet words = sentences.vocabulary();
        Map<Integer, Integer> firstPattern = new HashMap<>();
        IntSet kept = new IntOpenHashSet(words);
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        for (Example example : examples) {
            for (int feature :
                    Features.of(example.text(), words::contains).hashes().toIntArray()) {
                counts.addTo(feature, 1);
                if (firstPattern.computeIfAbsent(feature, unused -> example.pattern()) != example.pattern()) {
                    kept.add(feature);
                }
            }
        }
        List<Example> all = new ArrayList<>(examples);
        all.addAll(TrainingSentences.hollowed(examples));
        SortedMap<Integer, float[]> rows = Regression.fit(
                all,
                (example, random) -> {
                    Features features = Features.of(
                            example.text(), word -> words.contains(word) && random.nextDouble() > WORD_DROPOUT);
                    int[] hashes = features.hashes()
                            .intStream()
                            .filter(feature -> kept.contains(feature) && random.nextDouble() > FEATURE_DROPOUT)
                            .toArray();
                    float[] values = new float[hashes.length];
                    Arrays.fill(values, features.weight());
                    return new Input(hashes, values);
                },
                WORDING_RATE,
                // A rare word gets few steps, so they are longer.
                feature -> Math.sqrt(USUAL_COUNT / (FEWEST_COUNTED + counts.get(feature))));
        return LinearModel.bytesOf(rows);
    }

    /** A turn's vector is seldom of one sentence alone, so some of another is mixed in. */
    private byte[] fitMeaning(List<Example> examples) {
        int[] dimensions = IntStream.range(0, vector(examples.get(0)).length).toArray();
        return LinearModel.bytesOf(Regression.fit(
                examples,
                (example, random) -> {
                    float[] mixed = vector(example).clone();
                    float[] other = vector(examples.get(random.nextInt(examples.size())));
                    double share = MOST_ADMIXTURE * random.nextDouble();
                    double length = Math.sqrt(1 + share * share);
                    for (int i = 0; i < mixed.length; i++) {
                        mixed[i] = (float) ((mixed[i] + share * other[i]) / length);
                    }
                    return new Input(dimensions, mixed);
                },
                MEANING_RATE,
                feature -> 1));
    }

    private void validate(List<Example> all) {
        List<Example> seen =
                all.stream().filter(example -> example.pattern() % FOLDS != 0).toList();
        List<Example> unseen = all.stream()
                .filter(example -> example.pattern() % FOLDS == 0 && example.hasAct())
                .toList();
        Classifier classifier = new Classifier(new LinearModel(fitWording(seen)), new LinearModel(fitMeaning(seen)));
        report("Wording alone", unseen, example -> classifier.labels(example.text()));
        report("With the vector", unseen, example -> classifier.labels(example.text(), vector(example)));
    }

    private static void report(String name, List<Example> examples, Function<Example, Labels> classifier) {
        int acts = 0;
        int personal = 0;
        for (Example example : examples) {
            Labels labels = classifier.apply(example);
            Act right = example.act();
            acts += labels.act() == right ? 1 : 0;
            personal += (labels.ofAny(Act::isPersonal) >= 0.5) == right.isPersonal() ? 1 : 0;
        }
        System.out.printf(
                "%s: the act is right for %.1f%% of %d sentences, and whether it is personal for %.1f%%.%n",
                name, 100.0 * acts / examples.size(), examples.size(), 100.0 * personal / examples.size());
    }
}
