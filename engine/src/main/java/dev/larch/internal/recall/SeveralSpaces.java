package dev.larch.internal.recall;

import dev.larch.Query;
import dev.larch.internal.recall.Recaller.Searched;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.recall.pack.Finding.Origin;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Postings;
import dev.larch.internal.tree.topic.Probe;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Searches a query's spaces one after another, and makes one ranking of their hits.
 *
 * <p>A score says how far a hit stands out in its own space, so the best of a space that knows nothing of the question
 * can outscore the answer. Hits are therefore measured again by what means the same everywhere: their cosine, and the
 * part of the question's words that they have, weighted by rarity in all the spaces together. That decides which
 * places a space gets. The space's own ranking, which knows more, decides which of its hits fill them.
 */
record SeveralSpaces(Spaces spaces, Query query, List<Question> questions) {
    private static final int MOST_TERMS = 32;
    private static final int BEST = 3;

    /** A hit's cosine, and which of the question's terms it has. */
    private record Match(Finding finding, double cosine, List<String> terms) {}

    /** One space's hits for each question, and its statistics. */
    private record Part(Searched searched, List<List<Match>> matches, int leaves, Map<String, Integer> frequencies) {}

    Searched search(String home, BiFunction<Origin, SpaceView, Searched> search) {
        ZoneId zone = questions.get(0).times().now().getZone();
        List<String> names =
                Stream.concat(Stream.of(home), query.also().stream()).distinct().toList();
        if (names.size() == 1) {
            return spaces.read(home, state -> search.apply(new Origin(home, "", zone), state));
        }
        List<Part> parts = new ArrayList<>();
        for (String name : names) {
            Origin origin =
                    new Origin(name, name.equals(home) ? "" : "(from " + name.replaceAll("\\s+|\\R", " ") + ") ", zone);
            parts.add(spaces.read(name, state -> measure(search.apply(origin, state), state)));
        }
        Map<String, Double> termWeights = new HashMap<>();
        parts.forEach(part ->
                part.searched().termWeights().keySet().forEach(term -> termWeights.put(term, idf(term, parts))));
        return new Searched(
                IntStream.range(0, questions.size())
                        .mapToObj(i -> merge(i, parts))
                        .toList(),
                report(parts),
                termWeights);
    }

    private Part measure(Searched searched, SpaceView state) {
        List<List<Match>> matches = new ArrayList<>();
        Map<String, Integer> frequencies = new HashMap<>();
        for (Question question : questions) {
            question.terms()
                    .forEach(term -> frequencies.put(
                            term,
                            state.terms().frequency(term)
                                    + state.terms().spokenBy(term).size()));
            Probe probe = state.topics().probe(question.vector());
            List<String> terms = terms(question);
            matches.add(searched.findings().get(matches.size()).stream()
                    .map(finding -> match(finding, state, probe, terms))
                    .toList());
        }
        return new Part(searched, matches, state.terms().size(), frequencies);
    }

    /** A summary matches as the memories that it quotes do. */
    private static Match match(Finding finding, SpaceView state, Probe probe, List<String> terms) {
        List<Version> versions = finding.node().isEmpty()
                ? List.of(state.catalog().of(finding.subject().slot()))
                : finding.node().get().quoted().stream()
                        .flatMap(id -> Stream.ofNullable(state.catalog().latest(id)))
                        .toList();
        double cosine = versions.stream()
                .flatMapToInt(version -> IntStream.range(version.slot, version.slot + version.leaves))
                .mapToDouble(probe::cosine)
                .max()
                .orElse(0);
        return new Match(
                finding,
                cosine,
                terms.stream()
                        .filter(term -> versions.stream()
                                .anyMatch(version -> has(state.terms().postings(term), version)
                                        || has(state.terms().spokenBy(term), version)))
                        .toList());
    }

    private static boolean has(Postings postings, Version version) {
        int at = postings.seek(version.slot, 0);
        return at < postings.size() && postings.leaf(at) < version.slot + version.leaves;
    }

    private List<Finding> merge(int question, List<Part> parts) {
        Map<String, Double> rarity = new HashMap<>();
        terms(questions.get(question)).forEach(term -> rarity.put(term, idf(term, parts)));
        List<Finding> merged = new ArrayList<>();
        for (int p = 0; p < parts.size(); p++) {
            List<Match> matches = parts.get(p).matches().get(question);
            List<Double> places = matches.stream()
                    .map(match -> worth(match, rarity))
                    .sorted(Comparator.reverseOrder())
                    .toList();
            double best = places.stream()
                    .limit(BEST)
                    .mapToDouble(Double::doubleValue)
                    .average()
                    .orElse(0);
            double lead = p == 0 ? Weights.TREE.of(Weight.ACROSS_HOME) : 0;
            for (int i = 0; i < places.size(); i++) {
                Finding finding = matches.get(i).finding();
                double score = lead + places.get(i) + Weights.TREE.of(Weight.ACROSS_BEST) * (best - places.get(i));
                merged.add(Ranker.isPlain(query) ? finding : finding.scaledTo(score));
            }
        }
        merged.sort(Comparator.comparingDouble(finding -> -finding.score()));
        return merged;
    }

    private static double worth(Match match, Map<String, Double> rarity) {
        double all = rarity.values().stream().mapToDouble(Double::doubleValue).sum();
        double found = match.terms().stream()
                .mapToDouble(term -> rarity.getOrDefault(term, 0.0))
                .sum();
        return match.cosine()
                + Weights.TREE.of(Weight.ACROSS_WORDS) * (found == 0 ? 0 : found / all)
                + Weights.TREE.of(Weight.ACROSS_SCORE) * match.finding().score();
    }

    private static List<String> terms(Question question) {
        return question.terms().stream()
                .filter(term -> !Filler.is(term))
                .limit(MOST_TERMS)
                .toList();
    }

    private static double idf(String term, List<Part> parts) {
        double leaves = parts.stream().mapToDouble(Part::leaves).sum();
        double having = parts.stream()
                .mapToDouble(part -> part.frequencies().getOrDefault(term, 0))
                .sum();
        return Math.log((leaves + 1) / (Math.min(having, leaves) + 0.5));
    }

    /** A name is unknown if no space knows it. Node ids mean something in one space only, so they are the first's. */
    private static SearchReport report(List<Part> parts) {
        SearchReport all = parts.stream()
                .map(part -> part.searched().work())
                .reduce(SearchReport::plus)
                .orElseThrow();
        List<String> unknown = all.unknownNames().stream()
                .filter(name -> parts.stream()
                        .allMatch(part -> part.leaves() == 0
                                || part.searched().work().unknownNames().contains(name)))
                .toList();
        return new SearchReport(
                all.plan(),
                all.overview(),
                all.summaries(),
                all.nothingRelevant(),
                unknown,
                all.comparisons(),
                all.postings(),
                all.timeNodes(),
                parts.get(0).searched().work().visited());
    }
}
