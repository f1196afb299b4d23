package dev.larch.bench.recall.method;

import dev.larch.Hit;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.Signal;
import dev.larch.bench.data.Item;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Flat-hybrid, where each turn also gets a share of how well the turns around it match. It has adjacency and no
 * hierarchy, so what Larch gains over it is not owed to neighbours alone.
 */
final class Window implements Retriever {
    /** From two turns before to two after. Chosen by a grid search on LoCoMo's first five conversations. */
    private static final double[] WEIGHTS = {0.2, 0.6, 0, 0.4, 0.2};

    private static final int REACH = WEIGHTS.length / 2;
    private static final int SCORED = 1_000;

    /** Every turn needs a score of its own, and not its group's. */
    private static final Set<Signal> REGROUPING = Set.of(Signal.REPEATS, Signal.CONFLICT);

    private final Store store;
    private final List<Item> items;
    private final Map<String, Integer> places = new HashMap<>();

    /** Where no memory has a neighbour, this is flat-hybrid itself. */
    static Retriever over(Store store, List<Item> items) {
        return items.stream().anyMatch(item -> inOneDialogue(item, item))
                ? new Window(store, items)
                : store.retriever(query -> query.mode(Query.Mode.FLAT_HYBRID));
    }

    private Window(Store store, List<Item> items) {
        this.store = store;
        this.items = items.stream()
                .sorted(Comparator.comparing(Item::session, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
                        .thenComparing(Item::time, Comparator.nullsFirst(Comparator.naturalOrder())))
                .toList();
        this.items.forEach(item -> places.put(item.id(), places.size()));
    }

    @Override
    public Retrieved retrieve(String query, @Nullable Instant asked, int k) {
        Recall flat = store.recall(
                Query.builder(query)
                        .mode(Query.Mode.FLAT_HYBRID)
                        .without(REGROUPING)
                        .k(SCORED)
                        .build(),
                asked);
        List<Hit> hits = flat.hits();
        double[] own = new double[items.size()];
        double[] match = new double[items.size()];
        Arrays.fill(own, hits.stream().mapToDouble(Hit::score).min().orElse(0));
        Arrays.fill(match, hits.stream().mapToDouble(Window::match).min().orElse(0));
        for (Hit hit : hits) {
            int place = Objects.requireNonNull(places.get(hit.id()));
            own[place] = hit.score();
            match[place] = match(hit);
        }
        double usual = Arrays.stream(match).average().orElse(0);
        double[] scores = IntStream.range(0, own.length)
                .mapToDouble(place -> own[place] + lent(place, match, usual))
                .toArray();
        return Store.retrieved(
                flat, Best.of(scores, k).mapToObj(items::get).map(Found::of).toList());
    }

    /** A turn lends what it says, and not who said it: the question before an answer is the other speaker's. */
    private static double match(Hit hit) {
        Map<Signal, Double> signals = hit.signals();
        return signals.getOrDefault(Signal.COSINE, 0.0) + signals.getOrDefault(Signal.TERMS, 0.0);
    }

    private double lent(int place, double[] match, double usual) {
        double sum = 0;
        for (int other = Math.max(0, place - REACH); other <= Math.min(match.length - 1, place + REACH); other++) {
            if (inOneDialogue(items.get(place), items.get(other))) {
                sum += WEIGHTS[other - place + REACH] * (match[other] - usual);
            }
        }
        return sum;
    }

    private static boolean inOneDialogue(Item a, Item b) {
        return Objects.equals(a.session(), b.session())
                && (a.session() != null || (a.speaker() != null && b.speaker() != null));
    }
}
