package dev.larch.internal.recall.pack;

import dev.larch.Conflict;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.Node;
import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.recall.question.DateMention;
import dev.larch.internal.recall.score.Candidate;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.summary.NodeCopy;
import dev.larch.internal.summary.NodeId;
import dev.larch.internal.summary.Summary;
import dev.larch.internal.text.Span;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A hit, copied out of the state, with what packing and ordering need to know about it. */
public record Finding(
        Subject subject,
        String text,
        double score,
        Map<Signal, Double> signals,
        List<String> repeats,
        Optional<Conflict> outdated,
        Origin origin)
        implements Hit {
    public static final Comparator<Finding> IN_TIME = Comparator.<Finding>comparingLong(
                    finding -> finding.subject.time())
            .thenComparingInt(finding -> finding.subject.slot());

    /** The space that a finding is from, what its line starts with to say so, and the zone that its days are read in. */
    public record Origin(String space, String label, ZoneId zone) {}

    /**
     * The part of a finding that no later step changes.
     *
     * @param heading what a summary's line starts with
     * @param sentences a summary's sentences, with their dates
     * @param remark what became of the plan that a memory tells of, or the empty string
     * @param focus the part of a memory's text that matched best
     */
    public record Subject(
            String id,
            Optional<Memory> memory,
            Optional<Node> node,
            Map<Tree, int[]> paths,
            long time,
            int slot,
            String heading,
            List<String> sentences,
            Span focus,
            String remark,
            List<String> changedPrerequisites,
            List<Finding> prerequisites) {}

    public static Finding of(Origin origin, Scope scope, Lines lines, Candidate candidate, Steps steps) {
        SpaceView state = scope.state();
        Map<Signal, Double> signals = candidate.shares();
        if (!candidate.isMemory()) {
            Subject summary = summary(scope, lines, candidate.tree, candidate.node);
            return new Finding(
                    summary,
                    summary.node().orElseThrow().summary(),
                    candidate.score(),
                    signals,
                    List.of(),
                    Optional.empty(),
                    origin);
        }
        Version version = state.catalog().of(candidate.node);
        List<Finding> before = steps.before(version, step -> prerequisite(origin, state, step, steps.changed(step)));
        Subject memory = memory(state, version, candidate.node, candidate.remark, steps.changed(version), before);
        return new Finding(
                memory,
                memory.memory().orElseThrow().text(),
                candidate.score(),
                signals,
                candidate
                        .repeats
                        .intStream()
                        .mapToObj(leaf -> state.catalog().of(leaf).id)
                        .toList(),
                Optional.ofNullable(candidate.outdated).map(pair -> pair.read(state)),
                origin);
    }

    private static Finding prerequisite(Origin origin, SpaceView state, Version version, List<String> changed) {
        Subject step = memory(state, version, version.slot, "", changed, List.of());
        return new Finding(step, step.memory().orElseThrow().text(), 0, Map.of(), List.of(), Optional.empty(), origin);
    }

    private static Subject memory(
            SpaceView state, Version version, int leaf, String remark, List<String> changed, List<Finding> steps) {
        Memory memory = state.memory(version);
        Span focus = new Span(0, memory.text().length());
        if (version.leaves > 1) {
            String piece = state.text(leaf);
            int start = memory.text().indexOf(piece);
            focus = new Span(start, start + piece.length());
        }
        Map<Tree, int[]> paths = version.leaves == 0
                ? Map.of()
                : Map.of(Tree.TOPIC, Leaves.path(state.topics(), leaf), Tree.TIME, Leaves.path(state.timeline(), leaf));
        return new Subject(
                version.id,
                Optional.of(memory),
                Optional.empty(),
                paths,
                version.time,
                version.slot,
                "",
                List.of(),
                focus,
                remark,
                changed,
                steps);
    }

    private static Subject summary(Scope scope, Lines lines, Tree tree, int inner) {
        SpaceView state = scope.state();
        Summary summary = Summary.of(scope, tree, inner);
        Node node = NodeCopy.of(scope, lines, tree, inner, summary);
        long time = tree == Tree.TIME
                ? state.timeline().start(inner)
                : summary.extract().quotes().stream()
                        .mapToLong(quote -> state.time(quote.leaf()))
                        .min()
                        .orElse(Long.MIN_VALUE);
        String heading = (tree == Tree.TIME ? "[" + NodeCopy.days(state, lines, inner) + "] " : "") + "Summary:";
        return new Subject(
                node.id(),
                Optional.empty(),
                Optional.of(node),
                Map.of(tree, Leaves.path(state.tree(tree), inner)),
                time,
                -1,
                heading,
                summary.sentences(state, lines),
                new Span(0, 0),
                "",
                List.of(),
                List.of());
    }

    Finding withText(String pruned) {
        return new Finding(subject, pruned, score, signals, repeats, outdated, origin);
    }

    public Finding rescored(Signal by, double reranked) {
        Map<Signal, Double> shares = new EnumMap<>(Signal.class);
        shares.putAll(signals);
        shares.merge(by, reranked - score, Double::sum);
        return new Finding(subject, text, reranked, Collections.unmodifiableMap(shares), repeats, outdated, origin);
    }

    /** With another score, of which each signal keeps its part. */
    public Finding scaledTo(double scaled) {
        if (score <= 0) {
            return rescored(Signal.COSINE, scaled);
        }
        Map<Signal, Double> shares = new EnumMap<>(Signal.class);
        signals.forEach((signal, share) -> shares.put(signal, share * scaled / score));
        return new Finding(subject, text, scaled, Collections.unmodifiableMap(shares), repeats, outdated, origin);
    }

    /** Tells a memory from a summary, and one space's from another's, whatever ids users choose. */
    public String key() {
        return type().name() + id().length() + ":" + id() + space();
    }

    @Override
    public String space() {
        return origin.space();
    }

    @Override
    public Type type() {
        return subject.memory().isPresent() ? Type.MEMORY : Type.SUMMARY;
    }

    @Override
    public String id() {
        return subject.id();
    }

    @Override
    public Optional<Memory> memory() {
        return subject.memory();
    }

    @Override
    public Optional<Node> node() {
        return subject.node();
    }

    @Override
    public List<Days> speaksOf() {
        return memory().stream()
                .flatMap(memory -> DateMention.said(text, LocalDate.ofInstant(memory.time(), origin.zone())).stream())
                .map(date -> date.periods().get(0))
                .map(period -> new Days(period.first(), period.end().minusDays(1)))
                .distinct()
                .toList();
    }

    @Override
    public List<String> path(Tree tree) {
        return Arrays.stream(subject.paths().getOrDefault(tree, new int[0]))
                .mapToObj(node -> new NodeId(tree, node).toString())
                .toList();
    }

    @Override
    public List<String> changedPrerequisites() {
        return subject.changedPrerequisites();
    }

    @Override
    public String toString() {
        return "Hit[" + type() + " " + id() + ", score=" + score + "]";
    }
}
