package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SummaryTable;
import java.util.List;
import java.util.Optional;

/**
 * A built-in summary: whole sentences from under a node, and phrases that could name it.
 *
 * @param phrases best first
 * @param mixed whether it takes two phrases to name the node
 * @param kept sentences in the order in which they were chosen, so that any first few cover the most
 * @param shown the places in {@code kept} of those that are the summary, in time order
 */
public record Extract(Area area, List<String> phrases, boolean mixed, List<Quote> kept, List<Integer> shown) {
    /** One sentence, word for word. */
    public record Quote(int leaf, String sentence) {}

    /** The summary's sentences, in time order. */
    public List<Quote> quotes() {
        return shown.stream().map(kept::get).toList();
    }

    /** A node's stored extract, if it may be served now. It may quote leaves that a narrowed scope leaves out. */
    public static Optional<Extract> stored(Scope scope, Tree tree, int node) {
        SummaryTable table = scope.state().summaries(tree).extracts();
        if (table.servable(node, scope.now()) == null) {
            return Optional.empty();
        }
        In in = new In(table.get(node));
        return Optional.of(new Extract(
                new Area(in.count() - 1),
                in.list(in::text),
                in.flag(),
                in.list(() -> new Quote(in.count(), in.text())),
                in.list(in::count)));
    }

    public byte[] toBytes() {
        Out out = new Out();
        out.count(area.index() + 1).list(phrases, out::text).flag(mixed);
        out.list(kept, quote -> out.count(quote.leaf()).text(quote.sentence()));
        return out.list(shown, out::count).toBytes();
    }
}
