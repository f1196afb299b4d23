package dev.larch;

import dev.larch.internal.filter.Condition;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.text.ExactWords;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which memories a call looks at. Immutable: each method returns a filter that also asks for one thing more.
 *
 * <p>Indexes answer all of it but a {@link #matching} test, which reads each memory that passes the rest.
 */
public final class Filter {
    private static final Filter ALL = new Filter(null, null, null, null, List.of(), null);

    private final @Nullable Instant from;
    private final @Nullable Instant until;
    private final @Nullable Set<String> speakers;
    private final @Nullable Set<String> sessions;
    private final List<String> phrases;
    private final @Nullable Predicate<Memory> condition;

    private Filter(
            @Nullable Instant from,
            @Nullable Instant until,
            @Nullable Set<String> speakers,
            @Nullable Set<String> sessions,
            List<String> phrases,
            @Nullable Predicate<Memory> condition) {
        if (from != null && until != null && !from.isBefore(until)) {
            throw new IllegalArgumentException(
                    "The time range starts at " + from + ", which is not before its end, " + until + ".");
        }
        this.from = from;
        this.until = until;
        this.speakers = speakers;
        this.sessions = sessions;
        this.phrases = phrases;
        this.condition = condition;
    }

    /** Lets every memory through. */
    public static Filter all() {
        return ALL;
    }

    /** At or after this time. */
    public Filter from(Instant time) {
        Limits.time("range's start", time);
        return new Filter(
                from == null || time.isAfter(from) ? time : from, until, speakers, sessions, phrases, condition);
    }

    /** The start of the time range, which is part of it. */
    public Optional<Instant> from() {
        return Optional.ofNullable(from);
    }

    /** Before this time. */
    public Filter until(Instant time) {
        Limits.time("range's end", time);
        return new Filter(
                from, until == null || time.isBefore(until) ? time : until, speakers, sessions, phrases, condition);
    }

    /** The end of the time range, which is not part of it. */
    public Optional<Instant> until() {
        return Optional.ofNullable(until);
    }

    /** Said by one of these, spelled exactly so. */
    public Filter speaker(String... names) {
        return new Filter(from, until, both(speakers, List.of(names)), sessions, phrases, condition);
    }

    /** The speakers let through; empty if any is. */
    public Optional<Set<String>> speakers() {
        return Optional.ofNullable(speakers);
    }

    /** Given one of these sessions. */
    public Filter session(String... names) {
        return new Filter(from, until, speakers, both(sessions, List.of(names)), phrases, condition);
    }

    /** The sessions let through; empty if any is. */
    public Optional<Set<String>> sessions() {
        return Optional.ofNullable(sessions);
    }

    /**
     * Has these whole words in its text, in this order and with no other word between them. Case and punctuation do not
     * count; endings and accents do. In a script without spaces, each character is a word.
     *
     * @throws IllegalArgumentException if the phrase has no word
     */
    public Filter phrase(String words) {
        if (ExactWords.of(Limits.text("phrase", words, Limits.QUERY)).isEmpty()) {
            throw new IllegalArgumentException("The phrase has no word in it, and punctuation is not searched.");
        }
        List<String> more = Stream.concat(phrases.stream(), Stream.of(words)).toList();
        return new Filter(from, until, speakers, sessions, more, condition);
    }

    /** The phrases asked for, all of which a memory must have. */
    public List<String> phrases() {
        return phrases;
    }

    /** Has this value in its metadata. Numbers are compared by value. */
    public Filter metadata(String name, Object value) {
        return matching(Condition.metadata(Objects.requireNonNull(name, "name"), value));
    }

    /** Is of this kind. */
    public Filter kind(Memory.Kind kind) {
        return matching(Condition.kind(Objects.requireNonNull(kind, "kind")));
    }

    /** Has this tag. */
    public Filter tag(String tag) {
        return matching(Condition.tag(Objects.requireNonNull(tag, "tag")));
    }

    /** Passes this test, which runs while writers wait, and so must be quick and must not call the space. */
    public Filter matching(Predicate<Memory> test) {
        Objects.requireNonNull(test, "test");
        return new Filter(
                from,
                until,
                speakers,
                sessions,
                phrases,
                condition == null ? test : Condition.of(condition).and(test));
    }

    /** The conditions other than time, speaker, session and phrase, as one test. */
    public Optional<Predicate<Memory>> condition() {
        return Optional.ofNullable(condition);
    }

    private static Set<String> both(@Nullable Set<String> earlier, Collection<String> names) {
        return Set.copyOf(names.stream()
                .filter(name -> earlier == null || earlier.contains(name))
                .toList());
    }
}
