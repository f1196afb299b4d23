package dev.larch.bench.recall.method;

import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.bench.data.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import smile.clustering.HierarchicalClustering;
import smile.clustering.KMeans;
import smile.clustering.linkage.WardLinkage;
import smile.math.MathEx;
import smile.validation.metric.NormalizedMutualInformation;

/** Memories in groups: the first level of a topic tree, or what an offline method makes of the same vectors. */
public final class Grouping {
    private final List<Item> items;
    private final int[] groups;

    private Grouping(List<Item> items, int[] groups) {
        this.items = items;
        this.groups = groups;
    }

    /** Groups by a name for each memory's id. */
    public static Grouping by(List<Item> items, Map<String, String> names) {
        List<String> distinct = names.values().stream().distinct().sorted().toList();
        return new Grouping(
                items,
                items.stream()
                        .mapToInt(item -> distinct.indexOf(names.get(item.id())))
                        .toArray());
    }

    /** A tree's first level, after the memories arrived in some order. A long one counts under its largest topic. */
    public static Grouping ofTree(Setup setup, boolean published, List<Item> items, List<Item> arrival) {
        try (Store store = new Store(setup, builder -> builder.publishedRule(published))) {
            store.add(arrival);
            TreeView tree = store.space().tree(Tree.TOPIC);
            Map<String, String> topics = new HashMap<>();
            for (Node topic : tree.children(tree.root().id())) {
                tree.sources(topic.id()).forEach(memory -> topics.putIfAbsent(memory.id(), topic.id()));
            }
            return by(items, topics);
        }
    }

    /** Smile's k-means and Ward's merging into so many groups, of the stored vectors and of those less their speakers'. */
    public static Map<String, Grouping> offline(Setup setup, List<Item> items, int count) {
        double[][] stored =
                setup
                        .embedder()
                        .embed(items.stream()
                                .map(item -> item.attribute(item.text()))
                                .toList())
                        .stream()
                        .map(vector -> IntStream.range(0, vector.length)
                                .mapToDouble(i -> vector[i])
                                .toArray())
                        .toArray(double[][]::new);
        Map<String, Grouping> groupings = new LinkedHashMap<>();
        for (boolean centred : List.of(false, true)) {
            double[][] vectors = centred ? lessSpeakers(items, stored) : stored;
            String suffix = centred ? ", less the speaker's mean" : "";
            MathEx.setSeed(setup.seed());
            groupings.put("k-means" + suffix, new Grouping(items, KMeans.fit(vectors, count).y));
            int[] merged = HierarchicalClustering.fit(WardLinkage.of(vectors)).partition(count);
            groupings.put("Ward" + suffix, new Grouping(items, merged));
        }
        return groupings;
    }

    private static double[][] lessSpeakers(List<Item> items, double[][] vectors) {
        double[][] centred = MathEx.clone(vectors);
        Map<String, List<double[]>> spoken = new HashMap<>();
        for (int i = 0; i < centred.length; i++) {
            spoken.computeIfAbsent(speaker(items.get(i)), unused -> new ArrayList<>())
                    .add(centred[i]);
        }
        for (List<double[]> rows : spoken.values()) {
            double[] mean = MathEx.colMeans(rows.toArray(double[][]::new));
            for (double[] row : rows.size() > 1 ? rows : List.<double[]>of()) {
                MathEx.sub(row, mean);
                MathEx.unitize(row);
            }
        }
        return centred;
    }

    public static String speaker(Item item) {
        return Objects.requireNonNullElse(item.speaker(), "");
    }

    public int count() {
        return (int) Arrays.stream(groups).distinct().count();
    }

    /** Mutual information over the mean of the two entropies, in percent. */
    public double agreement(Grouping other) {
        return 100 * NormalizedMutualInformation.sum(groups, other.groups);
    }

    /** The percentage of memories that are by the main speaker of their group. */
    public double mainSpeakersShare() {
        Map<Integer, Map<String, Long>> said = IntStream.range(0, groups.length)
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> groups[i], Collectors.groupingBy(i -> speaker(items.get(i)), Collectors.counting())));
        long main = said.values().stream()
                .mapToLong(group -> group.values().stream().reduce(0L, Math::max))
                .sum();
        return 100.0 * main / groups.length;
    }
}
