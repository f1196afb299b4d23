package dev.larch.cli.command;

import dev.larch.Filter;
import dev.larch.Intent;
import dev.larch.Query;
import dev.larch.Signal;
import dev.larch.cli.store.Models;
import dev.larch.cli.store.StoreOptions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A {@link Query} as options. */
final class QueryOptions {
    @Option(
            names = {"-k", "--k"},
            paramLabel = "N",
            description = "The most hits. Default: 10.")
    private int k = 10;

    @Option(names = "--mode", paramLabel = "MODE", description = "One of ${COMPLETION-CANDIDATES}. Default: tree.")
    private Query.Mode mode = Query.Mode.TREE;

    @Option(names = "--view", paramLabel = "VIEW", description = "One of ${COMPLETION-CANDIDATES}.")
    private Query.View view = Query.View.MEMORIES;

    @Option(
            names = "--intent",
            paramLabel = "INTENT",
            description = "One of ${COMPLETION-CANDIDATES}. Default: read from the query.")
    private @Nullable Intent intent;

    @Option(names = "--order", paramLabel = "ORDER", description = "One of ${COMPLETION-CANDIDATES}.")
    private Query.Order order = Query.Order.RELEVANCE;

    @Option(names = "--budget", paramLabel = "TOKENS", description = "The most tokens of context.")
    private @Nullable Integer budget;

    @Option(names = "--as-of", paramLabel = "TIME", description = "Recalls what held at this time.")
    private @Nullable Instant asOf;

    @Option(names = "--recent-turn", paramLabel = "TEXT", description = "A turn just before the query, oldest first.")
    private List<String> recentTurns = new ArrayList<>();

    @Option(names = "--sub-query", paramLabel = "TEXT", description = "A question that shares k and the budget.")
    private List<String> subQueries = new ArrayList<>();

    @Option(names = "--also", paramLabel = "SPACE", description = "Recalls from this space too; repeat it for more.")
    private List<String> also = new ArrayList<>();

    @Option(names = "--profile", description = "Starts the context with the profile, inside the same budget.")
    private boolean profile;

    @Option(names = "--prerequisites", description = "Puts the steps that a hit depends on before it.")
    private boolean prerequisites;

    @Option(
            names = "--without",
            paramLabel = "SIGNAL",
            split = ",",
            description = "Switches off some of ${COMPLETION-CANDIDATES}.")
    private Set<Signal> without = new HashSet<>();

    @Option(names = "--vector", paramLabel = "X,Y,...", description = "Searches with this vector.")
    private @Nullable String vector;

    @Option(names = "--model-walker", description = "Has the chat model walk the time tree, in place of a mode.")
    private boolean modelWalker;

    @Option(names = "--model-sub-queries", description = "Has the chat model split the query into sub-queries.")
    private boolean modelSubQueries;

    boolean hasVector() {
        return vector != null;
    }

    Optional<Integer> budget() {
        return Optional.ofNullable(budget);
    }

    Query query(String text, Filter filter, StoreOptions store) {
        Models models = store.models();
        Query.Builder query = Query.builder(text)
                .k(k)
                .mode(mode)
                .view(view)
                .order(order)
                .filter(filter)
                .recentTurns(recentTurns)
                .subQueries(subQueries)
                .also(also.toArray(String[]::new))
                .prerequisites(prerequisites)
                .profile(profile)
                .without(without);
        store.zone().ifPresent(query::zone);
        budget().ifPresent(query::budget);
        Optional.ofNullable(intent).ifPresent(query::intent);
        Optional.ofNullable(asOf).ifPresent(query::asOf);
        Optional.ofNullable(vector).map(Arguments::vector).ifPresent(query::vector);
        if (modelWalker) {
            query.walker(models.chatModel("--model-walker").walker());
        }
        if (modelSubQueries) {
            List<String> split = models.chatModel("--model-sub-queries")
                    .subQueries(query.build().text());
            query.subQueries(Stream.concat(subQueries.stream(), split.stream()).toList());
        }
        return query.build();
    }

    List<String> also() {
        return also;
    }
}
