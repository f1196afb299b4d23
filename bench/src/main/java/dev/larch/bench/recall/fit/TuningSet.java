package dev.larch.bench.recall.fit;

import dev.larch.Intent;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Setup;
import dev.larch.bench.recall.method.Store;
import dev.larch.internal.recall.weight.Tuning;
import dev.larch.internal.recall.weight.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The tuning part of one data set, loaded. */
final class TuningSet implements AutoCloseable {
    private static final int POOL = 64;

    private record Asked(Store store, Question question) {}

    final Dataset dataset;
    private final List<Store> stores = new ArrayList<>();
    private final List<Asked> questions = new ArrayList<>();

    /** Leaves out the spaces that a set holds out. Of a set that is one space, it leaves out every other question. */
    TuningSet(Dataset dataset, Setup setup) {
        this.dataset = dataset;
        for (Corpus corpus : dataset.corpora()) {
            if (!corpus.part().equals(Corpus.HELD_OUT)) {
                Store store = new Store(setup);
                stores.add(store);
                store.load(corpus.items());
                List<Question> all = corpus.answerable();
                for (int i = 0; i < all.size(); i += dataset.corpora().size() == 1 ? 2 : 1) {
                    questions.add(new Asked(store, all.get(i)));
                }
            }
        }
    }

    /** The name that it shares with the other tasks of its benchmark. */
    String family() {
        return dataset.name().replaceFirst("-.*", "");
    }

    int size() {
        return questions.size();
    }

    /** The pools that these weights gather.  */
    List<RankingLoss.Example> examples(Query.Mode mode, Weights weights) {
        List<RankingLoss.Example> examples = new ArrayList<>();
        for (Asked asked : questions) {
            List<Tuning.Observation> pools = new ArrayList<>();
            Recall recall = recall(asked, mode, new Tuning(weights, pools::add));
            List<String> evidence = asked.question().evidence();
            // A whole span is chosen by rule. Where any memory with the answer's words counts, most of them are no
            // evidence.
            if (!pools.isEmpty()
                    && dataset.goal() != Dataset.Goal.ANY
                    && !(recall.intent() == Intent.PERIOD && evidence.size() > 1)
                    && recall.intent() != Intent.AGENDA) {
                Tuning.Observation pool = pools.get(0);
                int count = Math.min(POOL, pool.ids().size());
                boolean[] found = new boolean[count];
                IntStream.range(0, count)
                        .forEach(i -> found[i] = evidence.contains(pool.ids().get(i)));
                long most = Math.max(
                        Math.min(dataset.k(), evidence.size()),
                        IntStream.range(0, count).filter(i -> found[i]).count());
                examples.add(new RankingLoss.Example(
                        pool.degrees(), List.copyOf(pool.measures().subList(0, count)), found, 1.0 / most));
            }
        }
        return examples;
    }

    /** The set's own measure in percent, where evidence beyond k counts as k. */
    double score(Query.Mode mode, Weights weights) {
        return 100
                * questions.stream()
                        .mapToDouble(asked -> {
                            List<String> evidence = asked.question().evidence();
                            double found = (double) recall(asked, mode, new Tuning(weights, null)).hits().stream()
                                    .filter(hit -> evidence.contains(hit.id()))
                                    .count();
                            return switch (dataset.goal()) {
                                case SHARE -> found / Math.min(dataset.k(), evidence.size());
                                case ALL -> found == evidence.size() ? 1 : 0;
                                case ANY -> Math.min(1, found);
                            };
                        })
                        .average()
                        .orElse(0);
    }

    private Recall recall(Asked asked, Query.Mode mode, Tuning tuning) {
        Query query = Query.builder(asked.question().query())
                .mode(mode)
                .k(dataset.k())
                .build();
        return asked.store().recall(query, asked.question().asked(), tuning);
    }

    @Override
    public void close() {
        stores.forEach(Store::close);
    }
}
