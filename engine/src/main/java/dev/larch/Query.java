package dev.larch;

import dev.larch.internal.limit.Limits;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What to recall, and how. Immutable. */
public final class Query {
    /** How candidates are found and scored. */
    public enum Mode {
        /** Every {@link Signal}, over bounded candidate sets; the default. */
        TREE,
        /** Exact cosine over every memory. Nothing is grouped or moved by conflicts, feedback or decay. */
        FLAT,
        /** As {@link #FLAT}, but approximate and logarithmic, through the topic tree and its links. */
        NEAREST,
        /** Cosine, BM25 and every other signal that looks at one memory alone, over every memory. */
        FLAT_HYBRID,
        /** MemTree's retrieval: cosine over leaves and summaries alike. */
        COLLAPSED,
        /** Down the topic tree level by level, keeping the best few nodes of each. */
        DESCENT,
        /** A breadth-first walk of the time tree, which stops when it has enough. */
        BREADTH_FIRST,
        /** A depth-first walk of the time tree, which stops when it has enough. */
        DEPTH_FIRST,
        /** A walk of the time tree that always opens the best-scoring node next. */
        GUIDED
    }

    /** What the hits are. */
    public enum View {
        /** Memories alone; the default. */
        MEMORIES,
        /** Summaries alone. */
        SUMMARIES,
        /** Both, as they score. */
        MIXED
    }

    /** The order of the hits and of the context. It does not change which hits there are. */
    public enum Order {
        /** Best first; the default. */
        RELEVANCE,
        /** Oldest first. */
        TIME,
        /** Wide summaries first, then narrow ones, then memories. */
        GENERAL_TO_SPECIFIC
    }

    private final Builder fields;

    private Query(Builder fields) {
        this.fields = fields;
    }

    /** Starts a query, whose text may be empty only if it is given a vector. */
    public static Builder builder(String text) {
        return new Builder(text);
    }

    /** The question. */
    public String text() {
        return fields.text;
    }

    /** A copy of the caller's vector for the question. */
    public Optional<float[]> vector() {
        return Optional.ofNullable(fields.vector).map(float[]::clone);
    }

    /** The most hits wanted. */
    public int k() {
        return fields.k;
    }

    /** How candidates are found and scored. */
    public Mode mode() {
        return fields.mode;
    }

    /** What kind of answer the caller wants. */
    public Optional<Intent> intent() {
        return Optional.ofNullable(fields.intent);
    }

    /** What the hits are. */
    public View view() {
        return fields.view;
    }

    /** The order of the hits. */
    public Order order() {
        return fields.order;
    }

    /** Which memories may be hits, or be covered by one. */
    public Filter filter() {
        return fields.filter;
    }

    /** The time as of which the question is asked. */
    public Optional<Instant> asOf() {
        return Optional.ofNullable(fields.asOf);
    }

    /** The most tokens of context. */
    public OptionalInt budget() {
        return fields.budget == 0 ? OptionalInt.empty() : OptionalInt.of(fields.budget);
    }

    /** The turns just before the question, oldest first. */
    public List<String> recentTurns() {
        return fields.recentTurns;
    }

    /** Further questions that share k and the budget. */
    public List<String> subQueries() {
        return fields.subQueries;
    }

    /** The further spaces to recall from. */
    public List<String> also() {
        return fields.also;
    }

    /** Whether hits bring the steps that they depend on. */
    public boolean prerequisites() {
        return fields.prerequisites;
    }

    /** Whether the context starts with the {@link Profile}. */
    public boolean profile() {
        return fields.profile;
    }

    /** The zone in which days are read and shown, in place of the space's. */
    public Optional<ZoneId> zone() {
        return Optional.ofNullable(fields.zone);
    }

    /** The signals that are switched off. */
    public Set<Signal> without() {
        return fields.without;
    }

    /** The walker that finds the hits in place of a mode. */
    public Optional<Walker> walker() {
        return Optional.ofNullable(fields.walker);
    }

    /** Builds a {@link Query}. */
    public static final class Builder {
        private final String text;
        private float @Nullable [] vector;
        private int k = 10;
        private Mode mode = Mode.TREE;
        private View view = View.MEMORIES;
        private Order order = Order.RELEVANCE;
        private Filter filter = Filter.all();
        private @Nullable Instant asOf;
        private @Nullable Intent intent;
        private int budget;
        private List<String> recentTurns = List.of();
        private List<String> subQueries = List.of();
        private List<String> also = List.of();
        private boolean prerequisites;
        private boolean profile;
        private @Nullable ZoneId zone;
        private Set<Signal> without = Set.of();
        private @Nullable Walker walker;

        private Builder(String text) {
            this.text = Limits.text("query", text, Limits.QUERY);
        }

        /** Searches with this vector, of the embedder's length, so that the text is not embedded. */
        public Builder vector(float[] vector) {
            this.vector = Limits.vector(vector);
            return this;
        }

        /** Asks for up to 10,000 hits; 10 by default. Repeats of one fact count once. */
        public Builder k(int k) {
            this.k = Limits.range("number of hits, k,", k, 1, Limits.K);
            return this;
        }

        /** Sets how candidates are found and scored. */
        public Builder mode(Mode mode) {
            this.mode = Objects.requireNonNull(mode, "mode");
            return this;
        }

        /** Names the plan of the tree mode, which is otherwise read from the English wording of the question. */
        public Builder intent(Intent intent) {
            this.intent = Objects.requireNonNull(intent, "intent");
            return this;
        }

        /** Sets what the hits are. */
        public Builder view(View view) {
            this.view = Objects.requireNonNull(view, "view");
            return this;
        }

        /** Sets the order of the hits. */
        public Builder order(Order order) {
            this.order = Objects.requireNonNull(order, "order");
            return this;
        }

        /** Looks only at these memories. There are k hits whenever k match. */
        public Builder filter(Filter filter) {
            this.filter = Objects.requireNonNull(filter, "filter");
            return this;
        }

        /** Recalls what held at this time, by the memories' own times: the versions of then, and nothing later. */
        public Builder asOf(Instant time) {
            this.asOf = Limits.time("as-of time", time);
            return this;
        }

        /** Keeps {@link Recall#context} within this many tokens, by pruning long memories and leaving hits out. */
        public Builder budget(int tokens) {
            this.budget = Limits.range("token budget", tokens, 1, Integer.MAX_VALUE);
            return this;
        }

        /** Gives the turns just before the question, oldest first, so that "and when was that?" can be answered. */
        public Builder recentTurns(List<String> turns) {
            this.recentTurns = Limits.queries("recent turns", turns);
            return this;
        }

        /** Adds questions that take turns with this one in filling k and the budget. */
        public Builder subQueries(List<String> queries) {
            this.subQueries = Limits.queries("sub-queries", queries);
            return this;
        }

        /**
         * Recalls from these spaces of the store too, eight at most, with one ranking, k and budget. The filter applies
         * to each, and one that does not exist adds nothing.
         */
        public Builder also(String... spaces) {
            Limits.range("number of further spaces", spaces.length, 0, Limits.ALSO);
            this.also = Stream.of(spaces)
                    .map(name -> Limits.requiredName("space's name", name))
                    .distinct()
                    .toList();
            return this;
        }

        /** Puts before each hit, beyond k, the steps that it {@linkplain Link#DEPENDS_ON depends on}, in order. */
        public Builder prerequisites(boolean prerequisites) {
            this.prerequisites = prerequisites;
            return this;
        }

        /**
         * Starts the context with the {@link Profile}, inside the same budget: the standing instructions and what is
         * pinned always, and other entries if they bear on the query. The filter hides entries, but no instruction.
         */
        public Builder profile(boolean profile) {
            this.profile = profile;
            return this;
        }

        /** Reads "yesterday" and shows dates in this zone; by default in the space's, or else the clock's. */
        public Builder zone(ZoneId zone) {
            this.zone = Objects.requireNonNull(zone, "zone");
            return this;
        }

        /** Switches signals off, to measure what they add. */
        public Builder without(Set<Signal> signals) {
            this.without = Set.copyOf(signals);
            return this;
        }

        /** Has a walker find the hits in the time tree, in place of a mode. */
        public Builder walker(Walker walker) {
            this.walker = Objects.requireNonNull(walker, "walker");
            return this;
        }

        /** Returns the query, unless it is blank or its options contradict each other. */
        public Query build() {
            if (vector == null) {
                Limits.query(text);
            }
            if (walker != null && (mode != Mode.TREE || !subQueries.isEmpty())) {
                throw new IllegalArgumentException("A walker finds the hits by itself. Drop the mode and sub-queries.");
            }
            if (walker != null && !also.isEmpty()) {
                throw new IllegalArgumentException("A walker walks one space's tree. Drop the further spaces.");
            }
            if (intent != null && (mode != Mode.TREE || walker != null)) {
                throw new IllegalArgumentException(
                        "Only the tree mode has plans. Drop the intent, or the mode and walker.");
            }
            if (prerequisites && order != Order.RELEVANCE) {
                throw new IllegalArgumentException("Prerequisites come in their own order. Drop the order.");
            }
            Builder copy = new Builder(text);
            copy.vector = vector;
            copy.k = k;
            copy.mode = mode;
            copy.intent = intent;
            copy.view = view;
            copy.order = order;
            copy.filter = filter;
            copy.asOf = asOf;
            copy.budget = budget;
            copy.recentTurns = recentTurns;
            copy.subQueries = subQueries;
            copy.also = also;
            copy.prerequisites = prerequisites;
            copy.profile = profile;
            copy.zone = zone;
            copy.without = without;
            copy.walker = walker;
            return new Query(copy);
        }
    }
}
