package dev.larch.internal.recall.source;

import dev.larch.Intent;
import dev.larch.internal.recall.question.Period;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The leaves that speak of the days that a question names. No index of them is needed: a date either spells out its
 * month, which is a term, or counts from when it was said, and then was seldom said more than two months off.
 */
public record EventSource(SearchContext search) implements Source {
    private static final int DAYS_OFF = 62;
    private static final int MOST_READ = 128;
    private static final int MOST_POSTINGS = 2_048;
    private static final int MOST_MONTHS = 3;

    @Override
    public IntList gather(Found best) {
        IntList leaves = new IntArrayList();
        search.span.periods.stream()
                .filter(period -> period.weight() == 1)
                .limit(2)
                .forEach(period -> {
                    IntSet dated = new IntOpenHashSet();
                    addSaidNear(period, dated);
                    IntSet named = new IntOpenHashSet();
                    addNamingMonth(period, named);
                    keepSpeaking(period, dated, leaves);
                    keepSpeaking(period, named, leaves);
                });
        return leaves;
    }

    /** The window narrows until it is small enough to go through. */
    private void addSaidNear(Period period, IntSet leaves) {
        ReadOnlyTimeTree timeline = search.space.timeline();
        for (int days = DAYS_OFF; days > 0; days /= 2) {
            IntList nodes = search.span.cover(
                    search.span.micros(period.first().minusDays(days)), search.span.micros(period.first()));
            nodes.addAll(search.span.cover(
                    search.span.micros(period.end()),
                    search.span.micros(period.end().plusDays(days))));
            if (period.length() <= days || search.intent == Intent.AGENDA) {
                nodes.addAll(search.span.cover(search.span.micros(period.first()), search.span.micros(period.end())));
            }
            if (nodes.intStream().mapToLong(timeline::size).sum() <= SpanSource.MOST_COMPARED) {
                nodes.forEach((int node) -> leaves.addAll(Leaves.all(timeline, node)));
                return;
            }
        }
    }

    private void addNamingMonth(Period period, IntSet leaves) {
        Stream.iterate(period.first().withDayOfMonth(1), day -> day.isBefore(period.end()), day -> day.plusMonths(1))
                .limit(MOST_MONTHS)
                .flatMap(day ->
                        Terms.of(day.getMonth() + " " + day.getMonth().name().substring(0, 3) + " " + day.getYear())
                                .stream())
                .map(search.space.terms()::postings)
                .forEach(postings -> IntStream.range(Math.max(0, postings.size() - MOST_POSTINGS), postings.size())
                        .forEach(at -> leaves.add(postings.leaf(at))));
    }

    /** Short memories are read first, since a long reply's dates are mostly advice, and among those the nearest in time. */
    private void keepSpeaking(Period period, IntSet found, IntList leaves) {
        long start = search.span.micros(period.first());
        double page = search.weights.of(Weight.PAGE);
        IntList dated = new IntArrayList(found);
        dated.removeIf((int leaf) -> !search.space.terms().has(leaf, Trait.DATED) || !search.accepts(leaf));
        dated.sort(IntComparator.comparingInt(leaf -> search.space.length(leaf) > 2 * page ? 1 : 0)
                .thenComparing(IntComparator.comparingLong(leaf -> Math.abs(search.space.time(leaf) - start))));
        dated.intStream()
                .limit(MOST_READ)
                .filter(leaf -> search.span.spokenOf(leaf) > 0)
                .forEach(leaves::add);
    }
}
