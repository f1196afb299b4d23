package dev.larch.internal.recall;

import dev.larch.Tree;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.score.SummaryScorer;
import dev.larch.internal.state.Areas;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.summary.Extract;
import dev.larch.internal.summary.Summary;
import dev.larch.internal.text.Terms;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Matches a question's subject with the words of summaries. No memory need have them: a topic's label may name an area
 * of life, and a model writes words of its own.
 */
final class SummaryWording implements SummaryScorer.Wording {
    /** So many nodes from the top of a tree are searched for a model's words. */
    private static final int MOST_SEARCHED = 256;

    /** What a term counts for that the summary has but the label lacks. */
    private static final double QUOTED = 0.6;

    /** What it counts for that the question is about a first-level topic's area, as "the dog" is about pets. */
    private static final double AREA = 1.8;

    private final Scope scope;
    private final List<String> subject;
    private final float[] areas;

    SummaryWording(Scope scope, Question question) {
        this.scope = scope;
        subject = question.subject();
        areas = Areas.of(question.labels());
    }

    /** A stored summary may say what a filter leaves out, and making others for every node would read the whole space. */
    private boolean applies() {
        return !subject.isEmpty() && !scope.past() && !scope.narrowed();
    }

    @Override
    public int[] unprompted(Tree name) {
        SpaceView state = scope.state();
        Hierarchy tree = state.tree(name);
        IntArrayList nodes = applies() ? IntArrayList.of(Hierarchy.ROOT) : new IntArrayList();
        for (int i = 0; i < nodes.size() && nodes.size() < MOST_SEARCHED; i++) {
            for (int child : tree.children(nodes.getInt(i))) {
                if (child < 0) {
                    nodes.add(child);
                }
            }
        }
        return nodes.intStream()
                .limit(MOST_SEARCHED)
                .filter(node -> (name == Tree.TOPIC && tree.parent(node) == Hierarchy.ROOT)
                        || state.summaries(name).prose().servable(node, scope.now()) != null)
                .toArray();
    }

    @Override
    public double match(Tree tree, int node) {
        if (!applies()) {
            return 0;
        }
        Summary summary = Summary.of(scope, tree, node);
        Extract extract = summary.extract();
        Set<String> named = new HashSet<>(Terms.of(extract.area().name()));
        extract.phrases().stream().limit(extract.mixed() ? 2 : 1).forEach(phrase -> named.addAll(Terms.of(phrase)));
        Set<String> said = new HashSet<>(Terms.of(
                summary.prose().isEmpty()
                        ? extract.quotes().stream().map(Extract.Quote::sentence).collect(Collectors.joining("\n"))
                        : summary.prose()));
        double matched = 0;
        double all = 0;
        for (String term : subject) {
            double weight = scope.state().terms().idf(term);
            matched += weight * (named.contains(term) ? 1 : said.contains(term) ? QUOTED : 0);
            all += weight;
        }
        boolean firstLevel = scope.state().tree(tree).parent(node) == Hierarchy.ROOT;
        return matched / all + (firstLevel ? AREA * extract.area().in(areas) : 0);
    }
}
