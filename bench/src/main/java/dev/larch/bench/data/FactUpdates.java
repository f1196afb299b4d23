package dev.larch.bench.data;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads MemoryAgentBench's FactConsolidation (Hu et al. 2025), where a later fact replaces an earlier one. A question
 * succeeds when the first hit contains the gold string; a multi-hop one, whose steps come first, when one of ten does.
 */
public final class FactUpdates {
    private static final String FORMAT = "a FactConsolidation file with \"sessions\" and \"probing_queries\"";

    /** Facts have serial numbers, not dates. A minute apart keeps their order. */
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

    private FactUpdates() {}

    /** Reads one file, or all in a folder. */
    public static List<Dataset> read(Path path) {
        return Source.files(path, ".json").stream()
                .map(Source::of)
                .map(FactUpdates::dataset)
                .toList();
    }

    private static Dataset dataset(Source source) {
        List<Corpus> corpora = Json.parse(source.name(), source.text(), FORMAT).items().stream()
                .map(FactUpdates::corpus)
                .toList();
        String name = "fact-updates-" + source.stem().replace("mab_fc_", "").replace('_', '-');
        return new Dataset(name, Dataset.Goal.ANY, name.contains("-mh-") ? 10 : 1, corpora);
    }

    private static Corpus corpus(Json sample) {
        List<Item> facts = new ArrayList<>();
        for (Json session : sample.get("sessions").items()) {
            Instant time = session.get("date")
                    .time(serial -> START.plus(Duration.ofMinutes(Integer.parseInt(serial))), "000042");
            for (Json fact : session.get("turns").items()) {
                facts.add(new Item("fact" + facts.size(), fact.nonBlank(), null, null, time));
            }
        }
        Json queries = sample.get("probing_queries");
        return new Corpus(
                sample.get("uid").text(),
                facts,
                queries.fields().stream()
                        .map(key -> question(queries.get(key), facts))
                        .toList());
    }

    private static Question question(Json probe, List<Item> facts) {
        String gold = probe.get("gold").nonBlank();
        List<String> holders = facts.stream()
                .filter(fact -> fact.text().contains(gold))
                .map(Item::id)
                .toList();
        // A gold string that no fact contains is a miss for every method, and must not shrink the denominator.
        return new Question(
                probe.get("q").nonBlank().replaceFirst("^\\[Note:[^\\]]*]\\s*", ""),
                holders.isEmpty() ? List.of("absent") : holders,
                "all",
                gold,
                null);
    }
}
