package dev.larch.bench.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Conflict;
import dev.larch.Embedder;
import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Profile;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.data.CachedEmbedder;
import dev.larch.onnx.OnnxEmbedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench/run profile}. */
@Command(name = "bench/run profile", description = "Measures the profile, the conflicts and what a prompt carries.")
public final class ProfileCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "LIFE",
            description = "A folder as under bench/lives: memories.jsonl, and questions.jsonl or labels.jsonl.")
    private List<Path> lives = new ArrayList<>();

    @Option(names = "--show", description = "Prints each entry and conflict, and each prompt that lacks something.")
    private boolean show;

    @Option(names = "--no-profile", description = "Recalls without the profile, for comparison.")
    private boolean noProfile;

    @Option(names = "--cost", description = "Measures what the classifier adds to a write, and nothing else.")
    private boolean cost;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    private final Map<String, DoubleSummaryStatistics> measures = new TreeMap<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new ProfileCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<Memory> turns = new ArrayList<>();
        for (Path folder : lives) {
            if (!Files.isRegularFile(folder.resolve(Life.MEMORIES))) {
                System.err.println(folder + " has no " + Life.MEMORIES + ". Name one such as bench/lives/test/wen.");
                return 2;
            }
            Life life = Life.read(folder);
            if (cost) {
                life.memories()
                        .forEach(turn -> turns.add(
                                turn.toBuilder().id(folder + turn.id()).build()));
                continue;
            }
            try (Embedder embedder = new CachedEmbedder(new OnnxEmbedder(), CachedEmbedder.defaultFolder());
                    Larch larch = Larch.builder()
                            .embedder(embedder)
                            .clock(Clock.fixed(life.now(), ZoneOffset.UTC))
                            .inMemory()) {
                MemorySpace space = larch.space("life");
                space.importAll(life.memories());
                checkEntries(space, life.labels());
                checkConflicts(space, life.labels());
                life.questions().forEach(question -> ask(space, question));
            }
        }
        if (cost) {
            System.out.println(WriteCost.of(turns));
        }
        measures.forEach((name, values) -> System.out.printf(
                "%-40s %5.1f%%  %5.1f of %d%n", name, 100 * values.getAverage(), values.getSum(), values.getCount()));
        return 0;
    }

    /** An entry is right if its turn says something lasting, and it is gone or marked once that turn is outdated. */
    private void checkEntries(MemorySpace space, List<JsonNode> labels) {
        Set<String> personal = new HashSet<>();
        Set<String> outdated = new HashSet<>();
        for (JsonNode label : labels) {
            if (label.path("personal").asBoolean()) {
                personal.add(label.path("id").asText());
            }
            label.path("outdates").forEach(older -> outdated.add(older.asText()));
        }
        Set<String> found = new HashSet<>();
        for (Profile.Entry entry : space.profile().entries()) {
            String source = entry.sources().get(entry.sources().size() - 1);
            boolean current =
                    !outdated.contains(source) || !entry.outdatedKeys().isEmpty();
            String line = entry.kind() + " " + entry.keys() + " " + entry.text();
            judge(labels, "entries that are right", personal.contains(source) && current, line);
            found.addAll(entry.sources());
        }
        personal.stream().filter(id -> !outdated.contains(id)).sorted().forEach(id -> {
            add("lasting statements that have an entry", found.contains(id) ? 1 : 0);
            print(found.contains(id) ? "" : "- " + space.get(id).orElseThrow().text());
        });
    }

    private void checkConflicts(MemorySpace space, List<JsonNode> labels) {
        Set<List<String>> real = new HashSet<>();
        labels.forEach(label -> label.path("outdates")
                .forEach(older ->
                        real.add(List.of(older.asText(), label.path("id").asText()))));
        Set<String> found = new HashSet<>();
        for (Conflict conflict : space.conflicts().toList()) {
            boolean right = real.contains(
                    List.of(conflict.older().id(), conflict.newer().id()));
            judge(
                    labels,
                    "listed conflicts that are real",
                    right,
                    conflict.older().text() + " -> " + conflict.newer().text());
            if (right) {
                found.add(conflict.older().id());
            }
        }
        real.stream().map(pair -> pair.get(0)).distinct().sorted().forEach(older -> {
            add("outdated statements that are listed", found.contains(older) ? 1 : 0);
            print(
                    found.contains(older)
                            ? ""
                            : "- " + space.get(older).orElseThrow().text() + " -> ?");
        });
    }

    /** A memory is carried if it is a hit or the source of an entry within the question's budget. */
    private void ask(MemorySpace space, JsonNode question) {
        List<String> evidence = new ArrayList<>();
        question.path("evidence").forEach(id -> evidence.add(id.asText()));
        if (evidence.isEmpty()) {
            return;
        }
        String text = question.path("query").asText();
        String category = question.path("category").asText();
        Recall recall = space.recall(Query.builder(text)
                .profile(!noProfile)
                .budget(question.path("budget").asInt(1_000))
                .k(100)
                .build());
        List<String> lacking = new ArrayList<>(evidence);
        recall.hits().forEach(hit -> lacking.remove(hit.id()));
        recall.profile().forEach(entry -> lacking.removeAll(entry.sources()));
        double carried = 1 - (double) lacking.size() / evidence.size();
        add("carried", carried);
        if (!category.isEmpty()) {
            add("carried: " + category, carried);
        }
        print(lacking.isEmpty() ? "" : "\n" + text + "\n" + recall.context());
        lacking.forEach(id -> print("- " + space.get(id).orElseThrow().text()));
        if (category.equals("current")) {
            List<Hit> hits = space.recall(text).hits();
            boolean first = !hits.isEmpty() && evidence.contains(hits.get(0).id());
            add("first: current", first ? 1 : 0);
            print(
                    first || hits.isEmpty()
                            ? ""
                            : "\n" + text + "\nx " + hits.get(0).text());
        }
    }

    private void judge(List<JsonNode> labels, String measure, boolean right, String line) {
        if (!labels.isEmpty()) {
            add(measure, right ? 1 : 0);
        }
        print((right || labels.isEmpty() ? "  " : "x ") + line);
    }

    private void add(String measure, double value) {
        measures.computeIfAbsent(measure, unused -> new DoubleSummaryStatistics())
                .accept(value);
    }

    private void print(String line) {
        if (show && !line.isEmpty()) {
            System.out.println(line);
        }
    }
}
