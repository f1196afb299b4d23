package dev.larch.cli.command;

import dev.larch.Filter;
import dev.larch.Memory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A {@link Filter} as options, but for its session, which not every command leaves to it. */
final class FilterOptions {
    @Option(names = "--from", paramLabel = "TIME", description = "Only memories at or after this time.")
    private @Nullable Instant from;

    @Option(names = "--until", paramLabel = "TIME", description = "Only memories before this time.")
    private @Nullable Instant until;

    @Option(names = "--speaker", paramLabel = "NAME", description = "Only what this speaker said; repeat it for more.")
    private List<String> speakers = new ArrayList<>();

    @Option(names = "--phrase", paramLabel = "TEXT", description = "Only memories with these words in this order.")
    private List<String> phrases = new ArrayList<>();

    @Option(names = "--kind", paramLabel = "KIND", description = "Only one of ${COMPLETION-CANDIDATES}.")
    private Memory.@Nullable Kind kind;

    @Option(names = "--tag", paramLabel = "TAG", description = "Only memories with this tag.")
    private List<String> tags = new ArrayList<>();

    @Option(names = "--metadata", paramLabel = "NAME=VALUE", description = "Only memories with this value.")
    private Map<String, String> metadata = new LinkedHashMap<>();

    Filter filter(List<String> sessions) {
        Filter filter = Filter.all();
        filter = from == null ? filter : filter.from(from);
        filter = until == null ? filter : filter.until(until);
        filter = kind == null ? filter : filter.kind(kind);
        filter = speakers.isEmpty() ? filter : filter.speaker(speakers.toArray(String[]::new));
        filter = sessions.isEmpty() ? filter : filter.session(sessions.toArray(String[]::new));
        for (String phrase : phrases) {
            filter = filter.phrase(phrase);
        }
        for (String tag : tags) {
            filter = filter.tag(tag);
        }
        for (Map.Entry<String, String> wanted : metadata.entrySet()) {
            // A command line cannot tell the number 5 from the text that a table's cell gives.
            filter = filter.matching(has(wanted.getKey(), wanted.getValue())
                    .or(has(wanted.getKey(), Arguments.value(wanted.getValue()))));
        }
        return filter;
    }

    private static Predicate<Memory> has(String name, Object value) {
        return Filter.all().metadata(name, value).condition().orElseThrow();
    }
}
