package dev.larch.internal.recall;

import dev.larch.Hit;
import dev.larch.Intent;
import dev.larch.Recall;
import dev.larch.internal.summary.NodeId;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A finished recall. Its context is put together when it is asked for, since many callers want only the hits. */
record RecallResult(
        String query,
        List<Hit> hits,
        Supplier<String> lines,
        List<String> leftOut,
        ToIntFunction<String> counter,
        SearchReport work)
        implements Recall {
    @Override
    public String context() {
        return lines.get();
    }

    @Override
    public int tokens() {
        return hits.isEmpty() ? 0 : counter.applyAsInt(context());
    }

    @Override
    public Intent intent() {
        return work.plan();
    }

    @Override
    public boolean nothingRelevant() {
        return work.nothingRelevant();
    }

    @Override
    public List<String> unknownNames() {
        return work.unknownNames();
    }

    @Override
    public long comparisons() {
        return work.comparisons();
    }

    @Override
    public long postings() {
        return work.postings();
    }

    @Override
    public long timeNodes() {
        return work.timeNodes();
    }

    @Override
    public List<String> visited() {
        return work.visited().stream().map(NodeId::toString).toList();
    }

    @Override
    public String toString() {
        return "Recall" + hits;
    }
}
