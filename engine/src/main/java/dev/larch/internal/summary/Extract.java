package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SummaryTable;
import java.util.List;
import java.util.Optional;

/** A built-in summary: a few words that name a node, and whole sentences from its leaves. */
public record Extract(String label, List<Quote> quotes) {
    /** One sentence, word for word. */
    public record Quote(int leaf, String sentence) {}

    /** A node's stored extract, if it may be served now. */
    static Optional<Extract> stored(Scope scope, Tree tree, int node) {
        SummaryTable table = scope.state().summaries(tree).extracts();
        if (table.servable(node, scope.now()) == null) {
            return Optional.empty();
        }
        In in = new In(table.get(node));
        return Optional.of(new Extract(in.text(), in.list(() -> new Quote(in.count(), in.text()))));
    }

    public byte[] toBytes() {
        Out out = new Out().text(label);
        return out.list(quotes, quote -> out.count(quote.leaf()).text(quote.sentence()))
                .toBytes();
    }
}
