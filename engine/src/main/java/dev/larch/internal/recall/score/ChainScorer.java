package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.recall.source.NextSteps;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.TermMatch;
import dev.larch.internal.recall.weight.Setting;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows names from the best current matches through a few further memories, and puts the steps of the best chains
 * first, each in its order. A step is worth what it adds of the question, so a chain ends when that is used up.
 */
public final class ChainScorer implements Scorer {
    private static final int STARTS_TRIED = 12;
    private static final int STEPS_TRIED = 12;
    private static final int BEAM = 3;
    private static final int LONGEST = 4;
    /** A turn that is drawn in by a name is more often beside the point than a fact is. */
    private static final int PLACES_FOR_FACTS = 8;

    private static final int PLACES_FOR_TURNS = 3;
    private static final double ALONE = 0.8;
    private static final double JUST_ABOVE = 0.01;

    /** {@code used} has the terms of the names that have led here. */
    private record Chain(List<Candidate> steps, Set<String> used, double worth) {
        Candidate last() {
            return steps.get(steps.size() - 1);
        }
    }

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        Conflicts conflicts = new Conflicts(pool.search.scope);
        List<Chain> beam = ranked.stream()
                .limit(STARTS_TRIED)
                .filter(start -> startsAtName(start, pool.search) && isCurrent(start, conflicts, pool.search))
                .map(start -> new Chain(List.of(start), Set.of(), start.plain))
                .limit(BEAM)
                .toList();
        // A match that has nearly all of the question may well answer it alone.
        TermMatch wording = pool.search.wording;
        Stream<Candidate> first = Stream.concat(
                ranked.stream()
                        .limit(1)
                        .filter(best -> wording.coverage(wording.score(best.match, TermMatch.Kind.TELLING)) >= ALONE),
                beam.stream().limit(1).map(Chain::last));
        List<Chain> chains = new ArrayList<>();
        for (int length = 2; length <= LONGEST && !beam.isEmpty(); length++) {
            beam = beam.stream()
                    .flatMap(chain -> longer(chain, conflicts, pool))
                    .sorted(Comparator.comparingDouble(chain -> -chain.worth()))
                    .limit(BEAM)
                    .toList();
            chains.addAll(beam);
        }
        chains.sort(Comparator.comparingDouble(chain -> -chain.worth()));
        List<Candidate> steps = Stream.concat(first, chains.stream().flatMap(chain -> chain.steps().stream()))
                .distinct()
                .limit(pool.degree(Setting.FACTS) > 0.5 ? PLACES_FOR_FACTS : PLACES_FOR_TURNS)
                .toList();
        double best = steps.isEmpty() ? 0 : pool.ranked().get(0).score;
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).add(Signal.LINKS, best + JUST_ABOVE * (steps.size() - i) - steps.get(i).score);
        }
    }

    private static Stream<Chain> longer(Chain chain, Conflicts conflicts, Candidates pool) {
        SearchContext search = pool.search;
        NextSteps source = new NextSteps(search, chain.last().node);
        List<List<String>> names = source.names().stream()
                .filter(name -> !chain.used().containsAll(name))
                .toList();
        return pool.admit(source)
                .intStream()
                .mapToObj(pool::of)
                .filter(step -> step != null && !chain.steps().contains(step))
                .distinct()
                .sorted(Comparator.comparingDouble(step -> -step.plain))
                .flatMap(step -> names.stream()
                        .filter(name -> isAbout(step, name, search))
                        .limit(1)
                        .map(name -> extended(chain, step, name, pool)))
                .limit(STEPS_TRIED)
                .filter(longer -> isCurrent(longer.last(), conflicts, search));
    }

    private static Chain extended(Chain chain, Candidate step, List<String> name, Candidates pool) {
        float[] added = step.match.clone();
        for (Candidate earlier : chain.steps()) {
            for (int t = 0; t < added.length; t++) {
                added[t] = earlier.match[t] > 0 ? 0 : added[t];
            }
        }
        double worth = pool.weight(Weight.PLAIN_COSINE) * step.closeness
                + pool.weight(Weight.PLAIN_TERMS) * pool.termScale() * pool.search.wording.score(added);
        return new Chain(
                Stream.concat(chain.steps().stream(), Stream.of(step)).toList(),
                Stream.concat(chain.used().stream(), name.stream()).collect(Collectors.toSet()),
                chain.worth() + worth);
    }

    /** What a statement is about stands before its end, where its value does. */
    private static boolean isAbout(Candidate step, List<String> name, SearchContext search) {
        List<String> terms = Terms.of(search.space.text(step.node));
        return terms.containsAll(name) && (step.turn || !name.contains(terms.get(terms.size() - 1)));
    }

    private static boolean startsAtName(Candidate start, SearchContext search) {
        return search.question.names().stream()
                .max(Comparator.comparingDouble(name -> name.terms().stream()
                        .mapToDouble(search.space.terms()::idf)
                        .sum()))
                .map(rarest -> Terms.of(search.space.text(start.node)).containsAll(rarest.terms()))
                .orElse(true);
    }

    /** A newer statement of the same shape about someone else outdates nothing. */
    private static boolean isCurrent(Candidate step, Conflicts conflicts, SearchContext search) {
        Version version = search.space.catalog().of(step.node);
        String text = search.space.text(step.node);
        return conflicts.outdating(version).stream()
                .noneMatch(pair -> pair.update() != null
                        ? conflicts.updates().replacedWhole(version)
                        : !pair.difference().was().isEmpty()
                                && text.replaceFirst("\\W++$", "")
                                        .endsWith(pair.difference().was()));
    }
}
