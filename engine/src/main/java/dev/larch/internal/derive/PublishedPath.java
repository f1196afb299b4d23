package dev.larch.internal.derive;

import dev.larch.LarchException;
import dev.larch.Tree;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Distrust;
import dev.larch.internal.model.Embedding;
import dev.larch.internal.model.Models;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.Version;
import dev.larch.internal.summary.Extractor;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The second half of MemTree's insert as published: every node above a new leaf is summarized and embedded again. */
public record PublishedPath(Spaces spaces, Embedding embedding, Models models, Clock clock) {
    private record Step(PendingSummary pending, String extract) {}

    public void refresh(String space, String id) {
        for (int node : spaces.read(space, state -> nodesAbove(state, id))) {
            spaces.read(space, state -> step(Scope.current(state, clock.instant()), node))
                    .ifPresent(step -> write(space, step));
        }
    }

    private void write(String space, Step step) {
        String prose = models.summarizer() == null ? "" : believed(step.pending());
        String text = prose.isEmpty() ? step.extract() : prose;
        if (!Limits.isBlank(text)) {
            float[] route = embedding.texts(List.of(text)).get(0);
            step.pending().deliver(spaces, space, prose, route);
        }
    }

    private String believed(PendingSummary pending) {
        try {
            return models.summarize(pending.request());
        } catch (LarchException e) {
            Distrust.rethrowOther(e);
            return "";
        }
    }

    /** From the bottom up, without the root, which has no embedding. */
    private static IntList nodesAbove(SpaceView state, String id) {
        Version version = state.catalog().latest(id);
        IntList nodes = new IntArrayList();
        for (int i = 0; version != null && i < version.leaves; i++) {
            for (int node = state.topics().parent(version.slot + i);
                    node != Hierarchy.ROOT;
                    node = state.topics().parent(node)) {
                nodes.rem(node);
                nodes.add(node);
            }
        }
        return nodes;
    }

    private Optional<Step> step(Scope scope, int node) {
        if (!scope.state().topics().contains(node)) {
            return Optional.empty();
        }
        PendingSummary pending = PendingSummary.of(scope, Lines.of(scope.state(), clock), Tree.TOPIC, node);
        String extract = Extractor.of(scope, Tree.TOPIC, node).quotes().stream()
                .map(quote -> Lines.attributed(scope.state().speaker(quote.leaf()), quote.sentence()))
                .collect(Collectors.joining("\n"));
        return pending.request().parts().isEmpty() ? Optional.empty() : Optional.of(new Step(pending, extract));
    }
}
