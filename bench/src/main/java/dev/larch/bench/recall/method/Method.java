package dev.larch.bench.recall.method;

import dev.larch.LanguageModel;
import dev.larch.Query;
import dev.larch.Query.Mode;
import dev.larch.Signal;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A way to recall, under the name that reports and {@code --methods} use. */
public record Method(String name, Function<Indexes, Retriever> retriever) {
    public static final Method LARCH = of("larch", Mode.TREE);
    public static final Method FLAT = of("flat", Mode.FLAT);
    public static final Method FLAT_HYBRID = of("flat-hybrid", Mode.FLAT_HYBRID);
    public static final Method DESCENT = of("descent", Mode.DESCENT);

    /** Larch as it would be if memories had no life: no grouping, conflicts, feedback or decay. */
    public static final Method NO_LIFECYCLE =
            without("no-lifecycle", Set.of(Signal.REPEATS, Signal.CONFLICT, Signal.FEEDBACK, Signal.DECAY));

    /** All that need no language model. */
    public static final List<Method> STANDARD = List.of(
            LARCH,
            FLAT,
            new Method("bm25", indexes -> new Bm25(indexes.items())),
            FLAT_HYBRID,
            new Method("window", indexes -> Window.over(indexes.balanced(), indexes.items())),
            new Method(
                    "memtree",
                    indexes -> indexes.published()
                            .retriever(query -> query.mode(Mode.COLLAPSED).view(Query.View.MIXED))),
            DESCENT,
            of("hat-bfs", Mode.BREADTH_FIRST),
            of("hat-dfs", Mode.DEPTH_FIRST),
            of("hat-guided", Mode.GUIDED),
            new Method("raptor", Indexes::raptor));

    /** HAT's walk with a model at the wheel. As a walker of the caller's own, it gets no help from the ranking. */
    @SuppressWarnings("UnnecessaryMethodReference")
    public static Method walkedBy(String name, LanguageModel model) {
        return of(name, query -> query.walker(model.walker()::next));
    }

    public static Method without(String name, Set<Signal> signals) {
        return of(name, query -> query.without(signals));
    }

    private static Method of(String name, Mode mode) {
        return of(name, query -> query.mode(mode));
    }

    private static Method of(String name, UnaryOperator<Query.Builder> options) {
        return new Method(name, indexes -> indexes.balanced().retriever(options));
    }
}
