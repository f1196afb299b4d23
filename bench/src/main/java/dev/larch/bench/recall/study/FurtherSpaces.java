package dev.larch.bench.recall.study;

import dev.larch.Hit;
import dev.larch.Query;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Asks each space's questions with a space of every other data set beside it. The answers are still in the one space,
 * so a perfect ranking across spaces scores what that space does alone.
 */
public final class FurtherSpaces {
    private static final int K = 10;

    private final Map<String, DoubleSummaryStatistics> found = new LinkedHashMap<>();
    private final Map<String, DoubleSummaryStatistics> first = new LinkedHashMap<>();

    private FurtherSpaces() {}

    public static void run(Lab lab, List<Dataset> datasets) {
        List<Dataset> others = datasets.stream()
                .filter(other -> !other.name().equals(lab.dataset().name()))
                .toList();
        FurtherSpaces study = new FurtherSpaces();
        List<Corpus> corpora = lab.dataset().corpora();
        for (int i = 0; i < corpora.size(); i++) {
            lab.working(corpora.get(i), "beside other spaces");
            try (Store store = new Store(lab.setup())) {
                store.load(corpora.get(i).items());
                for (Dataset other : others) {
                    store.addSpace(
                            other.name(),
                            other.corpora().get(i % other.corpora().size()).items());
                }
                List<String> names = others.stream().map(Dataset::name).toList();
                corpora.get(i).answerable().forEach(question -> study.ask(store, names, question));
            }
        }
        Table table = lab.table(
                "also", "Evidence in the first ten hits and in the first, beside " + others.size() + " other spaces.");
        study.found.forEach((ranking, share) -> table.row()
                .text("ranking", ranking)
                .percent("found@10", 100 * share.getAverage())
                .percent("first", 100 * study.first.getOrDefault(ranking, share).getAverage()));
    }

    private void ask(Store store, List<String> others, Question question) {
        String home = store.space().name();
        Query alone = Query.builder(question.query()).k(K).build();
        List<List<Hit>> each =
                new ArrayList<>(List.of(store.recall(alone, question.asked()).hits()));
        others.forEach(
                name -> each.add(store.recall(name, alone, question.asked()).hits()));
        score("alone", each.get(0), home, question);
        score(
                "asked of that space",
                store.recall(home, together(question, others), question.asked()).hits(),
                home,
                question);
        List<String> rest = new ArrayList<>(others.subList(1, others.size()));
        rest.add(home);
        score(
                "asked of another",
                store.recall(others.get(0), together(question, rest), question.asked())
                        .hits(),
                home,
                question);
        score(
                "by each space's scores",
                each.stream()
                        .flatMap(List::stream)
                        .sorted(Comparator.comparingDouble(hit -> -hit.score()))
                        .toList(),
                home,
                question);
    }

    private static Query together(Question question, List<String> also) {
        return Query.builder(question.query())
                .k(K)
                .also(also.toArray(String[]::new))
                .build();
    }

    private void score(String ranking, List<Hit> hits, String home, Question question) {
        int[] places = IntStream.range(0, Math.min(K, hits.size()))
                .filter(i -> hits.get(i).space().equals(home)
                        && question.evidence().contains(hits.get(i).id()))
                .toArray();
        found.computeIfAbsent(ranking, unused -> new DoubleSummaryStatistics())
                .accept((double) places.length / Math.min(K, question.evidence().size()));
        first.computeIfAbsent(ranking, unused -> new DoubleSummaryStatistics())
                .accept(places.length > 0 && places[0] == 0 ? 1 : 0);
    }
}
