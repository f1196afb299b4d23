package dev.larch.internal.recall.source;

import dev.larch.Filter;
import dev.larch.Intent;
import dev.larch.Signal;
import dev.larch.internal.entry.Units;
import dev.larch.internal.recall.question.DateMention;
import dev.larch.internal.recall.question.Period;
import dev.larch.internal.recall.question.TimeReferences;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.Trait;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** The stretches of a space's time that a question points at: days, sessions, or for an overview all that passes. */
public final class NamedSpan {
    private static final int MAX_YEARS = 20;
    private static final int AGENDA_DAYS = 30;
    /** An event of up to so many days is on whenever one of its days is. */
    private static final int LONGEST_EVENT = 21;

    private static final double DAY = 86_400e6;
    /** The speaker may have been in another zone, where the day had already begun. */
    private static final double ZONE_LEAD = DAY * 14 / 24;

    /** Microseconds since the epoch; {@code until} is exclusive. */
    record Window(long from, long until, double weight) {}

    final List<Period> periods = new ArrayList<>();
    final List<Window> windows = new ArrayList<>();
    private final IntSet sessions = new IntLinkedOpenHashSet();
    private final Int2DoubleMap spoken = new Int2DoubleOpenHashMap();
    private final SearchContext search;
    private final ReadOnlyTimeTree timeline;
    private final ZoneId zone;
    private boolean namesSessions;

    NamedSpan(SearchContext search, Filter filter, boolean plans) {
        this.search = search;
        timeline = search.space.timeline();
        TimeReferences times = search.question.times();
        zone = times.now().getZone();
        if (!search.uses(Signal.DATE)) {
            return;
        }
        if (plans) {
            times.sessions().filter(range -> range.sure() || !search.hasSubject).ifPresent(range -> {
                namesSessions = true;
                sessions.addAll(new SessionOrder(search).find(range));
            });
        }
        boolean agenda = search.intent == Intent.AGENDA;
        int lastYear = day(timeline.end(Hierarchy.ROOT)).getYear();
        int firstYear = Math.max(day(timeline.start(Hierarchy.ROOT)).getYear(), lastYear - MAX_YEARS);
        periods.addAll(agenda ? times.periods(1, 0) : times.periods(firstYear, lastYear));
        LocalDate today = times.now().toLocalDate();
        if (agenda && periods.isEmpty()) {
            periods.add(new Period(today, today.plusDays(AGENDA_DAYS), 1, false));
        } else if (agenda && times.looksAhead()) {
            periods.replaceAll(period -> period.restFrom(today));
        }
        for (Period period : periods) {
            boolean planned = times.looksAhead() && period.end().isAfter(today) && search.intent != Intent.PERIOD;
            double weight = period.weight() * (agenda ? 0 : planned ? search.weights.of(Weight.PLANNED) : 1);
            windows.add(new Window(micros(period.first()), micros(period.end()), weight));
        }
        if (!search.hasSubject && plans && !agenda) {
            chooseWholeSpan(filter, today);
        }
    }

    /** "What happened in March?" is about the latest March that has anything, and "Summarize" about all there is. */
    private void chooseWholeSpan(Filter filter, LocalDate today) {
        for (int i = periods.size() - 1; i >= 0; i--) {
            Window window = windows.get(i);
            boolean repeated =
                    periods.get(i).yearless() && search.question.times().dates().size() == 1;
            if (repeated && (periods.get(i).first().isAfter(today) || isOutdone(window, today))) {
                windows.set(i, new Window(window.from(), window.until(), 0));
            }
        }
        if (!namesSessions
                && periods.isEmpty()
                && (search.intent == Intent.OVERVIEW || search.intent == Intent.PERIOD)) {
            windows.add(new Window(
                    filter.from().map(Units::micros).orElse(Long.MIN_VALUE),
                    filter.until().map(Units::micros).orElse(Long.MAX_VALUE),
                    1));
        }
    }

    private boolean isOutdone(Window window, LocalDate today) {
        return windows.stream()
                .anyMatch(later -> later.weight() == 1
                        && later.from() > window.from()
                        && later.from() <= micros(today)
                        && !cover(later.from(), later.until()).isEmpty());
    }

    /** Whether the question names a span, and does not merely hint at one. */
    public boolean isFirm() {
        return namesSessions
                || search.intent == Intent.AGENDA
                || windows.stream().anyMatch(window -> window.weight() == 1);
    }

    /** The fewest nodes of the time tree, leaves among them, that have what was said in the span. */
    public IntList nodes() {
        IntList nodes = new IntArrayList(sessions);
        windows.stream()
                .filter(window -> window.weight() == 1)
                .forEach(window -> nodes.addAll(cover(window.from(), window.until())));
        return nodes;
    }

    /** Sessions that overlap in time can make the cover as large as the span, so there is a limit to it. */
    IntList cover(long from, long until) {
        IntList nodes = new IntArrayList();
        IntList pending = IntArrayList.of(Hierarchy.ROOT);
        for (int i = 0; i < pending.size() && i < SpanSource.MOST_COMPARED; i++) {
            int node = pending.getInt(i);
            search.timeNodes++;
            long start = timeline.start(node);
            long end = timeline.end(node);
            if (start >= from && end < until) {
                nodes.add(node);
            } else if (start < until && end >= from) {
                pending.addElements(pending.size(), timeline.children(node));
            }
        }
        return nodes;
    }

    /** From 0 to 1: how surely a leaf was said in the span. */
    public double saidIn(int leaf) {
        double best = !sessions.isEmpty() && sessions.contains(search.session(leaf)) ? 1 : 0;
        long time = windows.isEmpty() ? 0 : timeline.start(leaf);
        for (Window window : windows) {
            best = time >= window.from() && time < window.until() ? Math.max(best, window.weight()) : best;
        }
        return best;
    }

    /** From 0 to 1: whether a leaf was said just outside the span, as what happened in it is often told. */
    public double toldAfter(int leaf) {
        double best = 0;
        for (Window window : windows) {
            double time = (double) timeline.start(leaf);
            double fading = (window.until() - time) / (search.weights.of(Weight.DAYS_OF_TELLING) * DAY);
            double fit = time < window.from()
                    ? (window.from() - time < ZONE_LEAD ? 1 : 0)
                    : fading > 0 ? 0 : Math.exp(fading);
            best = Math.max(best, window.weight() * fit);
        }
        return best == 0 ? 0 : best * (1 - saidIn(leaf));
    }

    /** From 0 to 1: how far the days that a leaf's text speaks of are the span's. It reads the text. */
    public double spokenOf(int leaf) {
        if (periods.isEmpty() || !search.space.terms().has(leaf, Trait.DATED)) {
            return 0;
        }
        return spoken.computeIfAbsent(
                leaf,
                (int unread) -> mentions(leaf).stream()
                        .flatMap(mention -> mention.periods().stream())
                        .filter(event -> event.length() <= 366)
                        .mapToDouble(this::fit)
                        .max()
                        .orElse(0));
    }

    private List<DateMention> mentions(int leaf) {
        String text = search.space.text(leaf);
        LocalDate said = day(search.space.time(leaf));
        LocalDate today = search.question.times().now().toLocalDate();
        return search.intent == Intent.AGENDA
                        && periods.stream().allMatch(period -> period.end().isAfter(today))
                ? DateMention.planned(text, said)
                : DateMention.said(text, said);
    }

    private double fit(Period event) {
        double best = 0;
        for (Period period : periods) {
            double days = (double)
                    (event.length() <= LONGEST_EVENT ? Math.min(event.length(), period.length()) : event.length());
            best = Math.max(best, period.weight() == 1 ? event.weight() * event.shared(period) / days : 0);
        }
        return best;
    }

    long micros(LocalDate day) {
        return Units.micros(day.atStartOfDay(zone).toInstant());
    }

    private LocalDate day(long micros) {
        return LocalDate.ofInstant(Units.instant(micros), zone);
    }
}
