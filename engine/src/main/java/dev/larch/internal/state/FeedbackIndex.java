package dev.larch.internal.state;

import dev.larch.Feedback;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Units;
import dev.larch.internal.text.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A space's feedback, by memory and by query, so that a recall reads a bounded part of it. Every order is by time and
 * content and not by arrival, which a compaction does not keep.
 */
public final class FeedbackIndex {
    private static final int LATEST_QUERIES = 128;
    private static final int LATEST_CORRECTIONS = 256;
    private static final int RAREST_TERMS = 8;
    private static final int QUERIES_PER_TERM = 32;
    private static final int INDEXED_TERMS = 64;
    private static final int LATEST_RATINGS = 256;

    private static final Comparator<Entry> NEWEST_FIRST = Comparator.<Entry, Instant>comparing(
                    entry -> entry.given.feedback().time())
            .thenComparing(entry -> entry.given.feedback().query())
            .thenComparing(entry -> entry.given.id())
            .thenComparingLong(Entry::arrival)
            .reversed();

    private record Entry(FedBack given, long arrival) {}

    /** One query's text with all that was said of its hits. */
    public static final class RatedQuery {
        private final NavigableSet<Entry> entries = new TreeSet<>(NEWEST_FIRST);
        private final Set<String> terms;
        private int corrections;

        private RatedQuery(String text) {
            terms = Collections.unmodifiableSet(new LinkedHashSet<>(Terms.of(text)));
        }

        public float[] vector() {
            return entries.first().given.query();
        }

        public Set<String> terms() {
            return terms;
        }

        /** The latest of its feedback, newest first. */
        public Stream<FedBack> feedback() {
            return entries.stream().limit(LATEST_RATINGS).map(Entry::given);
        }
    }

    private final Map<String, List<Entry>> byMemory = new LinkedHashMap<>();
    private final Map<String, RatedQuery> byText = new HashMap<>();
    private final Map<String, NavigableSet<RatedQuery>> byTerm = new HashMap<>();
    private final NavigableSet<RatedQuery> queries = newestFirst();
    private final NavigableSet<RatedQuery> corrected = newestFirst();
    private final NavigableSet<Entry> lessons = new TreeSet<>(NEWEST_FIRST);
    private long arrivals;

    /** Readers may race to fill it, and all work out the same. */
    @SuppressWarnings("VolatileArrayField")
    private volatile double @Nullable [] learned;

    private static NavigableSet<RatedQuery> newestFirst() {
        return new TreeSet<>(Comparator.comparing(query -> query.entries.first(), NEWEST_FIRST));
    }

    void add(FedBack given) {
        Entry entry = new Entry(given, arrivals++);
        byMemory.computeIfAbsent(given.id(), id -> new ArrayList<>()).add(entry);
        change(entry, true);
    }

    void remove(String id) {
        Objects.requireNonNullElse(byMemory.remove(id), List.<Entry>of()).forEach(entry -> change(entry, false));
    }

    /** A query's place depends on its newest entry, so it is out of every list while its entries change. */
    private void change(Entry entry, boolean adding) {
        Feedback feedback = entry.given.feedback();
        RatedQuery query = byText.computeIfAbsent(feedback.query(), RatedQuery::new);
        list(query, false);
        set(query.entries, entry, adding);
        set(lessons, entry, adding && entry.given.shares().length > 0);
        query.corrections += feedback.type() != Feedback.Type.CORRECTION ? 0 : adding ? 1 : -1;
        list(query, true);
        if (query.entries.isEmpty()) {
            byText.remove(feedback.query());
        }
        learned = null;
    }

    private void list(RatedQuery query, boolean listed) {
        if (!query.entries.isEmpty()) {
            set(queries, query, listed);
            set(corrected, query, listed && query.corrections > 0);
            query.terms.stream().limit(INDEXED_TERMS).forEach(term -> {
                NavigableSet<RatedQuery> with = byTerm.computeIfAbsent(term, unused -> newestFirst());
                set(with, query, listed);
                if (with.isEmpty()) {
                    byTerm.remove(term);
                }
            });
        }
    }

    private static <T> void set(Set<T> set, T member, boolean present) {
        if (present) {
            set.add(member);
        } else {
            set.remove(member);
        }
    }

    /** A memory's feedback, in order of arrival. */
    List<Feedback> of(String id) {
        List<Entry> given = byMemory.get(id);
        return given == null
                ? List.of()
                : given.stream().map(entry -> entry.given.feedback()).toList();
    }

    Stream<FedBack> all() {
        return byMemory.values().stream().flatMap(List::stream).map(Entry::given);
    }

    public boolean isEmpty() {
        return byText.isEmpty();
    }

    /**
     * The queries that are worth comparing with a new one: itself, the latest, the latest that were corrected, and the
     * latest with each of its rarest terms. They are 641 at most.
     */
    public Collection<RatedQuery> near(String text, Collection<String> terms) {
        Set<RatedQuery> near = new LinkedHashSet<>();
        Stream.ofNullable(byText.get(text)).forEach(near::add);
        queries.stream().limit(LATEST_QUERIES).forEach(near::add);
        corrected.stream().limit(LATEST_CORRECTIONS).forEach(near::add);
        terms.stream()
                .flatMap(term -> Stream.ofNullable(byTerm.get(term)))
                .sorted(Comparator.comparingInt(Set::size))
                .limit(RAREST_TERMS)
                .forEach(with -> with.stream().limit(QUERIES_PER_TERM).forEach(near::add));
        return near;
    }

    /**
     * What a fit makes of the latest feedback that has shares and was given by a time, without any that later feedback
     * on its query and memory has overruled. The result is kept until the feedback changes, so there is one fit only.
     */
    public double[] learned(long until, Function<List<FedBack>, double[]> fit) {
        boolean all = queries.isEmpty() || isBy(until, queries.first().entries.first().given);
        double[] result = all ? learned : null;
        if (result == null) {
            result = fit.apply(lessons.stream()
                    .limit(LATEST_RATINGS)
                    .map(Entry::given)
                    .filter(given -> isLastWord(given, until))
                    .toList());
            if (all) {
                learned = result;
            }
        }
        return result;
    }

    private boolean isLastWord(FedBack given, long until) {
        return Objects.requireNonNull(byText.get(given.feedback().query()))
                .feedback()
                .filter(other -> other.id().equals(given.id()) && isBy(until, other))
                .findFirst()
                .filter(given::equals)
                .isPresent();
    }

    private static boolean isBy(long until, FedBack given) {
        return Units.micros(given.feedback().time()) <= until;
    }
}
