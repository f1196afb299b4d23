package dev.larch.bench.recall;

import dev.larch.LanguageModel;
import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.data.Labelled;
import dev.larch.bench.data.Utterances;
import dev.larch.bench.recall.method.Method;
import dev.larch.bench.recall.study.Ablation;
import dev.larch.bench.recall.study.Answers;
import dev.larch.bench.recall.study.Comparison;
import dev.larch.bench.recall.study.ContextScores;
import dev.larch.bench.recall.study.Diagnosis;
import dev.larch.bench.recall.study.Distractors;
import dev.larch.bench.recall.study.FeedbackRun;
import dev.larch.bench.recall.study.FirstLevel;
import dev.larch.bench.recall.study.FurtherSpaces;
import dev.larch.bench.recall.study.Lab;
import dev.larch.bench.recall.study.ModelCalls;
import dev.larch.bench.recall.study.ModelParts;
import dev.larch.bench.recall.study.NeverSaid;
import dev.larch.bench.recall.study.SessionSummaries;
import dev.larch.bench.recall.study.SummaryUpkeep;
import dev.larch.bench.recall.study.Sweep;
import dev.larch.bench.recall.study.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to measure. */
final class StudyOptions {
    private static final String MODEL_WALK = "hat-model";

    @Option(
            names = "--methods",
            split = ",",
            paramLabel = "NAME",
            description = "Some of larch, flat, bm25, flat-hybrid, window, memtree, descent, hat-bfs, hat-dfs,"
                    + " hat-guided and raptor, which are the default, or no-lifecycle and hat-model.")
    List<String> names = new ArrayList<>();

    @Option(names = "--compare", description = "Sets the methods side by side. The default, if no study is named.")
    boolean compare;

    @Option(
            names = "--targets",
            description = "A quick comparison, ending with Larch's targets and whether it met them.")
    boolean targets;

    @Option(
            names = "--contexts",
            description = "Scores hits and contexts: found@10, first, carried and covered. The default for --sets.")
    boolean contexts;

    @Option(names = "--never-said", description = "Measures nothingRelevant on answerable and never-said questions.")
    boolean neverSaid;

    @Option(names = "--ablation", description = "Switches each of Larch's signals off in turn.")
    boolean ablation;

    @Option(names = "--sweep", description = "Tries 12 pairs of theta0 and lambda, on larch and descent or --methods.")
    boolean sweep;

    @Option(names = "--distractors", paramLabel = "PATH", description = "Adds lines from text files to every space.")
    @Nullable
    Path distractors;

    @Option(names = "--distractor-count", paramLabel = "N", description = "How many; 100000 by default.")
    int distractorCount = 100_000;

    @Option(names = "--also", description = "Asks each space's questions beside a space of each other data set.")
    boolean also;

    @Option(names = "--feedback", description = "Simulates feedback on half of the questions.")
    boolean feedback;

    @Option(names = "--summaries", description = "Scores session summaries against LoCoMo's references.")
    boolean summaries;

    @Option(names = "--topics", description = "Measures how far the first level of topics follows the speakers.")
    boolean topics;

    @Option(
            names = "--subjects",
            paramLabel = "FILE",
            description = "Scores the first level of topics on memories that have a metadata.subject.")
    @Nullable
    Path subjects;

    @Option(
            names = "--upkeep",
            description = "Counts the built-in summaries that a write makes stale, as a space grows.")
    boolean upkeep;

    @Option(
            names = "--calls",
            description = "Counts summarizer calls: in bulk, turn by turn and by the published rule.")
    boolean calls;

    @Option(names = "--answers", description = "Has the chat model answer from each method's hits, and marks that.")
    boolean answers;

    @Option(names = "--budget", paramLabel = "N", description = "The tokens of hits that it reads; 400 by default.")
    int budget = 400;

    @Option(names = "--parts", description = "Compares recall with the chat model in every part, and with no model.")
    boolean parts;

    /** Checks the choices and returns the studies to run on each data set. Each comparison goes to the observer. */
    List<Consumer<Lab>> plan(List<Dataset> datasets, ModelOptions models, Consumer<Trial> observer) {
        List<Method> chosen = names.stream()
                .distinct()
                .map(name -> method(name, models))
                .sorted(Comparator.comparing(method -> !method.equals(Method.LARCH)))
                .toList();
        List<Consumer<Lab>> studies = new ArrayList<>();
        if (compares()) {
            studies.addAll(comparison(chosen, datasets, models, observer));
        }
        if (contexts) {
            studies.add(ContextScores::run);
        }
        if (neverSaid) {
            studies.add(NeverSaid::run);
        }
        if (ablation) {
            studies.add(Ablation::run);
        }
        if (sweep) {
            studies.add(lab -> Sweep.run(lab, chosen.isEmpty() ? List.of(Method.LARCH, Method.DESCENT) : chosen));
        }
        if (also) {
            if (datasets.size() < 2) {
                throw new DataException("--also needs at least two data sets.");
            }
            studies.add(lab -> FurtherSpaces.run(lab, datasets));
        }
        if (feedback) {
            studies.add(FeedbackRun::run);
        }
        if (summaries) {
            if (datasets.stream().noneMatch(SessionSummaries::hasReferences)) {
                throw new DataException("--summaries needs reference summaries, which come with --locomo.");
            }
            studies.add(SessionSummaries::run);
        }
        if (topics) {
            studies.add(FirstLevel::speakers);
        }
        if (subjects != null) {
            Labelled labelled = Labelled.read(subjects);
            studies.add(lab -> {
                if (lab.dataset().equals(datasets.get(0))) {
                    FirstLevel.subjects(lab, labelled);
                }
            });
        }
        if (upkeep) {
            studies.add(SummaryUpkeep::run);
        }
        if (calls) {
            studies.add(ModelCalls::run);
        }
        if (parts) {
            LanguageModel model = models.languageModel("--parts");
            studies.add(lab -> ModelParts.run(lab, model));
        }
        if (distractors != null) {
            List<String> lines = Utterances.read(distractors, distractorCount);
            studies.add(lab -> Distractors.run(lab, lines));
        }
        return studies;
    }

    /** Makes the four measures the default in place of the comparison. */
    void preferContexts() {
        contexts |= compares() && !compare && !targets && !answers;
    }

    boolean compares() {
        return compare
                || targets
                || answers
                || !(contexts
                        || neverSaid
                        || ablation
                        || sweep
                        || also
                        || feedback
                        || summaries
                        || topics
                        || upkeep
                        || subjects != null
                        || calls
                        || parts
                        || distractors != null);
    }

    private List<Consumer<Lab>> comparison(
            List<Method> chosen, List<Dataset> datasets, ModelOptions models, Consumer<Trial> observer) {
        AtomicReference<Trial> latest = new AtomicReference<>();
        Consumer<Lab> scores = lab -> {
            Trial trial = Trial.run(lab, chosen.isEmpty() ? usualMethods() : chosen, !targets && !answers);
            Comparison.report(lab, trial);
            Diagnosis.report(lab, trial);
            observer.accept(trial);
            latest.set(trial);
        };
        if (!answers) {
            return List.of(scores);
        }
        LanguageModel model = models.languageModel("--answers");
        if (budget < 1) {
            throw new IllegalArgumentException("--budget must be at least 1, but was " + budget + ".");
        }
        datasets.forEach(Answers::requireReferences);
        return List.of(scores, lab -> Answers.run(lab, Objects.requireNonNull(latest.get()), model, budget));
    }

    private List<Method> usualMethods() {
        if (targets) {
            return List.of(Method.LARCH, Method.FLAT, Method.FLAT_HYBRID, Method.NO_LIFECYCLE);
        }
        // Each method costs two model calls per question.
        return answers ? List.of(Method.LARCH, Method.FLAT_HYBRID, Method.FLAT) : Method.STANDARD;
    }

    private static Method method(String name, ModelOptions models) {
        if (name.equals(MODEL_WALK)) {
            return Method.walkedBy(MODEL_WALK, models.languageModel(MODEL_WALK));
        }
        List<Method> known = Stream.concat(Method.STANDARD.stream(), Stream.of(Method.NO_LIFECYCLE))
                .toList();
        return known.stream()
                .filter(method -> method.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no method \"" + name + "\". Choose from "
                        + known.stream().map(Method::name).collect(Collectors.joining(", ")) + " and " + MODEL_WALK
                        + "."));
    }
}
