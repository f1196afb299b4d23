package dev.larch.bench.data;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads HoH (Ouyang et al. 2025), where a question has its current evidence and the sentences that this replaced.
 *
 * @param evidence every sentence once, oldest first
 */
public record Hoh(List<Item> evidence, List<Probe> probes) {
    private static final String FORMAT =
            "HoH-QAs as JSON or JSON Lines, with \"question\", \"evidence\" and \"outdated_infos\"";

    /** A question with the ids of its evidence. */
    public record Probe(String query, String current, List<String> outdated) {}

    private record Dated(String text, Instant time) {}

    public static Hoh read(Path file) {
        Source source = Source.of(file);
        List<Json> rows = Json.lines(source, FORMAT);
        Map<Dated, Item> evidence = new LinkedHashMap<>();
        List<Probe> probes = rows.stream().map(row -> probe(row, evidence)).toList();
        if (probes.stream().allMatch(probe -> probe.outdated().isEmpty())) {
            throw new DataException(file + " has no question with outdated evidence. Expected " + FORMAT + ".");
        }
        return new Hoh(
                evidence.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(Comparator.comparing(Dated::time)))
                        .map(Map.Entry::getValue)
                        .toList(),
                probes.stream().filter(probe -> !probe.outdated().isEmpty()).toList());
    }

    private static Probe probe(Json row, Map<Dated, Item> evidence) {
        // A sentence of an article often says only "he" or "it".
        String title = row.find("document")
                .flatMap(document -> document.find("title"))
                .map(name -> name.text() + ": ")
                .orElse("");
        return new Probe(
                row.get("question").nonBlank(),
                id(title, row, evidence),
                row.get("outdated_infos").items().stream()
                        .map(earlier -> id(title, earlier, evidence))
                        .toList());
    }

    private static String id(String title, Json version, Map<Dated, Item> evidence) {
        Dated dated = new Dated(
                title + version.get("evidence").nonBlank(),
                version.get("last_modified_time").time(Hoh::day, "2024-07-01"));
        return evidence.computeIfAbsent(
                        dated, fresh -> new Item("e" + evidence.size(), fresh.text(), null, null, fresh.time()))
                .id();
    }

    /** A date, with or without a time of day, or the milliseconds that pandas writes for one. */
    private static Instant day(String written) {
        return written.contains("-")
                ? LocalDate.parse(written.split("[T ]", 2)[0]).atStartOfDay().toInstant(ZoneOffset.UTC)
                : Instant.ofEpochMilli(Long.parseLong(written));
    }
}
