package dev.larch.bench.speed.index;

import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.TopicRule;
import dev.larch.internal.tree.topic.TopicTree;

/** The mean recall and work of a workload's queries on a bare topic tree, at the default effort. */
record Searches(double recall, double comparisons) {
    /** A tree whose leaves are numbered as the vectors are. */
    static TopicTree plant(float[][] vectors) {
        TopicTree tree = new TopicTree(vectors[0].length, TopicRule.BALANCED, leaf -> vectors[leaf]);
        for (int leaf = 0; leaf < vectors.length; leaf++) {
            tree.insert(leaf, vectors[leaf]);
        }
        return tree;
    }

    static Searches of(TopicTree tree, Workload workload) {
        float[][] queries = workload.queries();
        double recall = 0;
        double comparisons = 0;
        for (int q = 0; q < queries.length; q++) {
            Found found = tree.probe(queries[q]).nearest(Workload.K, 0, null);
            recall += workload.recall(q, found.nodes());
            comparisons += found.comparisons();
        }
        return new Searches(recall / queries.length, comparisons / queries.length);
    }
}
