package dev.larch.bench.recall.method;

import dev.larch.Summarizer;
import dev.larch.Tree;
import dev.larch.bench.data.Item;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import smile.math.MathEx;

/**
 * RAPTOR (Sarthi et al. 2024): cluster, summarize each cluster, and repeat on the summaries; then search all layers at
 * once by cosine, which is the paper's "collapsed tree".
 */
final class Raptor implements Retriever {
    private static final int MOST_LAYERS = 5;
    private static final int CLUSTER_TOKENS = 3_500;

    /** What that limit comes to with the paper's chunks of 100 tokens. Turns are shorter, and would get one layer. */
    private static final int CLUSTER_MEMBERS = 35;

    private static final int SUMMARY_CHARACTERS = 400;

    /** A piece of a memory, or a summary, with its unit vector and the memories under it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Vertex(Item text, Found hit, Set<String> sources, double[] vector) {}

    private record Request(Tree tree, List<String> parts, int memories, int length) implements Summarizer.Request {}

    private final Setup setup;
    private final Calls calls;
    private final List<Vertex> vertices = new ArrayList<>();
    private final Shape shape;

    Raptor(Setup setup, List<Item> items) {
        this.setup = setup;
        this.calls = new Calls(setup.embedder());
        List<Vertex> layer = leaves(items);
        vertices.addAll(layer);
        int depth = 1;
        int widest = 0;
        for (; layer.size() > Mixtures.FEW && depth <= MOST_LAYERS; depth++) {
            List<List<Vertex>> clusters = split(layer).stream()
                    .flatMap(global -> split(global).stream())
                    .flatMap(local -> fitted(local).stream())
                    .toList();
            widest = Math.max(
                    widest, clusters.stream().mapToInt(List::size).max().orElseThrow());
            layer = new ArrayList<>();
            for (List<Vertex> cluster : clusters) {
                layer.add(parent("raptor:" + depth + "." + layer.size(), cluster));
            }
            vertices.addAll(layer);
        }
        shape = new Shape(
                "raptor", items.size(), depth, Math.max(widest, layer.size()), calls.embedded(), calls.summarized());
    }

    Shape shape() {
        return shape;
    }

    @Override
    public Retrieved retrieve(String query, @Nullable Instant asked, int k) {
        double[] question = unit(calls.embedQuery(query));
        double[] scores = vertices.stream()
                .mapToDouble(vertex -> MathEx.dot(question, vertex.vector()))
                .toArray();
        List<Found> hits = Best.of(scores, scores.length)
                .mapToObj(place -> vertices.get(place).hit())
                .distinct()
                .limit(k)
                .toList();
        return new Retrieved(hits, vertices.size(), 0);
    }

    private List<Vertex> leaves(List<Item> items) {
        List<Vertex> leaves = new ArrayList<>();
        for (Item item : items) {
            Found hit = Found.of(item);
            List<String> pieces = calls.split(item.text());
            List<float[]> vectors =
                    calls.embed(pieces.stream().map(item::attribute).toList());
            for (int i = 0; i < pieces.size(); i++) {
                Item piece = new Item(item.id() + "#" + i, pieces.get(i), item.speaker(), null, item.time());
                leaves.add(new Vertex(piece, hit, Set.of(item.id()), unit(vectors.get(i))));
            }
        }
        return leaves;
    }

    private List<List<Vertex>> split(List<Vertex> group) {
        return pick(group, Mixtures.cluster(vectors(group), setup.seed()));
    }

    /** Splits a cluster until each part fits a summarizer's prompt. */
    private List<List<Vertex>> fitted(List<Vertex> cluster) {
        int tokens = cluster.stream()
                .mapToInt(vertex -> Found.of(vertex.text()).tokens())
                .sum();
        if (cluster.size() == 1 || (tokens <= CLUSTER_TOKENS && cluster.size() <= CLUSTER_MEMBERS)) {
            return List.of(cluster);
        }
        return pick(cluster, Mixtures.divide(vectors(cluster), setup.seed())).stream()
                .flatMap(part -> fitted(part).stream())
                .toList();
    }

    private Vertex parent(String id, List<Vertex> cluster) {
        Set<String> sources =
                cluster.stream().flatMap(vertex -> vertex.sources().stream()).collect(Collectors.toSet());
        String summary = summary(cluster.stream().map(Vertex::text).toList(), sources.size());
        double[] vector = unit(calls.embed(List.of(summary)).get(0));
        return new Vertex(Item.fact(id, summary), new Found(id, true, summary, sources::contains), sources, vector);
    }

    /** Without a summarizer, it is the built-in summary of a space that holds just this cluster. */
    private String summary(List<Item> parts, int memories) {
        Summarizer summarizer = setup.summarizer();
        if (summarizer != null) {
            List<String> lines = parts.stream().map(Item::line).toList();
            return calls.counting(summarizer).summarize(new Request(Tree.TOPIC, lines, memories, SUMMARY_CHARACTERS));
        }
        try (Store store = new Store(setup)) {
            store.load(parts.stream().filter(part -> !part.text().isBlank()).toList());
            String summary = store.space().tree(Tree.TOPIC).root().summary();
            // The built-in summarizer has nothing to say about small talk.
            return summary.isBlank()
                    ? parts.stream()
                            .map(Item::line)
                            .max(Comparator.comparingInt(String::length))
                            .orElseThrow()
                    : summary;
        }
    }

    private static List<List<Vertex>> pick(List<Vertex> group, List<List<Integer>> clusters) {
        return clusters.stream()
                .map(places -> places.stream().map(group::get).toList())
                .toList();
    }

    private static double[][] vectors(List<Vertex> group) {
        return group.stream().map(Vertex::vector).toArray(double[][]::new);
    }

    private static double[] unit(float[] vector) {
        double length = Math.max(MathEx.norm(vector), Float.MIN_NORMAL);
        return IntStream.range(0, vector.length)
                .mapToDouble(d -> vector[d] / length)
                .toArray();
    }
}
