package dev.larch.internal.life;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.classify.Statement;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StatementGroups;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Difference;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds which of a person's statements replaces which, when they are in other words. For one call and one thread. */
public final class Updates {
    /** How many statements before or after one are compared with it. */
    private static final int WINDOW = 16;

    /** An offer, a notice and a first day are one change of job, spread over this long. */
    private static final long ONE_CHANGE = TimeUnit.DAYS.toMicros(120);

    private static final long ONE_SPELL = TimeUnit.DAYS.toMicros(30);
    private static final double RELATED = 0.3;
    private static final double SAME_SUBJECT = 0.55;

    /** A change that names what a related statement does, or that ends something, is about it. */
    private static final double NAMED = SAME_SUBJECT - RELATED;

    /** {@code attribute} is null for a change that none tracks. */
    public record Update(
            StoredStatement older,
            StoredStatement newer,
            @Nullable Attribute attribute) {}

    private record Reading(StoredStatement stored, @Nullable Attribute attribute) {}

    private final Scope scope;
    private final SpaceView state;
    private final Map<Reading, Values> values = new HashMap<>();
    private final Map<StoredStatement, Optional<StoredStatement>> targets = new HashMap<>();
    private final Map<String, List<StoredStatement>> currents = new HashMap<>();
    private final Map<StoredStatement, Set<String>> contents = new HashMap<>();
    private final Map<StoredStatement, List<StoredStatement>> candidates = new HashMap<>();
    private @Nullable Likeness likeness;

    public Updates(Scope scope) {
        this.scope = scope;
        this.state = scope.state();
    }

    /** The persons who are one with this: the user may speak under a name and without. */
    public Set<String> sameAs(String person) {
        String user = state.profile().settings().user();
        return !user.isEmpty() && (person.isEmpty() || person.equals(user)) ? Set.of("", user) : Set.of(person);
    }

    /** Whether a statement is in the scope, and the user has not dismissed it. */
    public boolean counts(StoredStatement stored) {
        return scope.contains(stored.version()) && !state.profile().isDismissed(stored);
    }

    /** A person's last statements about an attribute, oldest first. */
    public List<StoredStatement> history(String person, Attribute attribute) {
        long until = scope.past() ? scope.now() : Long.MAX_VALUE;
        return state.statements().until(sameAs(person), StatementGroups.of(attribute), until, WINDOW, this::counts);
    }

    /**
     * Those of them that hold, best first: the newest that name the value, then those that only tell of a start. An
     * end holds until something has followed it.
     */
    public List<StoredStatement> current(String person, Attribute attribute) {
        return currents.computeIfAbsent(person + "\n" + attribute, unused -> {
            List<StoredStatement> current = new ArrayList<>(history(person, attribute));
            current.removeIf(stored -> of(stored, attribute).isPresent());
            Collections.reverse(current);
            current.sort(Comparator.comparingInt(stored -> standing(stored, attribute)));
            if (!current.isEmpty() && current.get(0).statement().phase() != Phase.END) {
                current.removeIf(stored -> stored.statement().phase() == Phase.END);
            }
            return current;
        });
    }

    private int standing(StoredStatement stored, Attribute attribute) {
        Phase phase = stored.statement().phase();
        boolean names = attribute == Attribute.DIET || values(stored, attribute).firm();
        return phase == Phase.END ? 2 : names ? 0 : phase == Phase.START ? 1 : 3;
    }

    /** Whether all that a memory states has been replaced. */
    public boolean replacedWhole(Version version) {
        return state.statements().of(version).stream()
                .allMatch(stored -> of(stored).size()
                        >= Math.max(1, stored.statement().attributes().size()));
    }

    /** What has replaced a statement: the first update of each of its attributes, or another change. */
    public List<Update> of(StoredStatement older) {
        List<Update> updates = new ArrayList<>();
        older.statement().attributes().stream()
                .sorted()
                .forEach(attribute -> of(older, attribute).ifPresent(updates::add));
        if (older.statement().attributes().isEmpty() && older.statement().phase() != Phase.END) {
            after(older, StatementGroups.CHANGES).stream()
                    .filter(change -> isTarget(older, change))
                    .findFirst()
                    .ifPresent(change -> updates.add(new Update(older, change, null)));
        }
        return updates;
    }

    public Optional<Update> of(StoredStatement older, Attribute attribute) {
        return after(older, StatementGroups.of(attribute)).stream()
                .filter(newer -> replaces(older, newer, attribute))
                .findFirst()
                .map(newer -> new Update(older, newer, attribute));
    }

    /** What a statement has replaced. */
    List<Update> by(StoredStatement newer) {
        List<Update> updates = new ArrayList<>();
        for (Attribute attribute :
                newer.statement().attributes().stream().sorted().toList()) {
            for (StoredStatement older : before(newer, StatementGroups.of(attribute))) {
                of(older, attribute)
                        .filter(found -> found.newer().equals(newer))
                        .ifPresent(updates::add);
            }
        }
        if (newer.statement().isOtherChange()) {
            target(newer).ifPresent(older -> updates.add(new Update(older, newer, null)));
        }
        return updates;
    }

    /** Whether a statement says what the attribute's value is, and not only that it has one. */
    public boolean givesValue(StoredStatement stored, Attribute attribute) {
        return attribute == Attribute.DIET || !values(stored, attribute).given().isEmpty();
    }

    /** The two values, or the whole statements where they name none. */
    Difference difference(Update update) {
        return new Difference(phrase(update.older(), update.attribute()), phrase(update.newer(), update.attribute()));
    }

    private String phrase(StoredStatement stored, @Nullable Attribute attribute) {
        String value = attribute == null || stored.statement().phase() == Phase.END
                ? ""
                : values(stored, attribute).phrase();
        return value.isEmpty() ? stored.text(state) : value;
    }

    private List<StoredStatement> after(StoredStatement older, String group) {
        return state.statements()
                .from(sameAs(older.person()), group, older.version().time, WINDOW, newer -> inOrder(older, newer));
    }

    private List<StoredStatement> before(StoredStatement newer, String group) {
        return state.statements()
                .until(sameAs(newer.person()), group, newer.version().time, WINDOW, older -> inOrder(older, newer));
    }

    private boolean inOrder(StoredStatement older, StoredStatement newer) {
        return Version.compareAsFirstSaid(older.version(), newer.version()) < 0
                && counts(older)
                && counts(newer)
                && Conflicts.comparable(state, older.version(), newer.version());
    }

    private boolean replaces(StoredStatement older, StoredStatement newer, Attribute attribute) {
        Phase before = older.statement().phase();
        if (before == Phase.END) {
            return false;
        }
        if (attribute.isInstruction()) {
            return older.hash() != newer.hash() && older.role() == newer.role();
        }
        Values was = values(older, attribute);
        Values now = values(newer, attribute);
        long gap = newer.version().time - older.version().time;
        boolean justStarted = before == Phase.START && gap < ONE_CHANGE;
        if (newer.statement().phase() == Phase.END) {
            boolean namesAnother = !was.given().isEmpty()
                    && !(now.given().isEmpty() && now.left().isEmpty());
            return Values.share(was.names(), now.names()) || !(justStarted || namesAnother);
        }
        if (Values.share(now.given(), attribute.isAmount() ? was.given() : was.names())
                || (!Values.share(was.given(), now.left()) && Values.share(was.given(), now.names()))) {
            return false;
        }
        boolean starts = newer.statement().phase() == Phase.START;
        if (attribute == Attribute.DIET) {
            return starts && likeness(older, newer) >= RELATED && !Values.share(was.names(), now.names());
        }
        if (!was.given().isEmpty() && !now.given().isEmpty()) {
            return (was.firm() && now.firm() && (starts || attribute.isExclusive())) || (starts && !justStarted);
        }
        return starts && !justStarted && (gap > ONE_SPELL || !was.given().isEmpty());
    }

    /** Most changes are about something else, which shows without reading all that they might be about. */
    private boolean isTarget(StoredStatement older, StoredStatement change) {
        return StatementGroups.mayBeChangedBy(older.statement(), change.statement())
                && likeness(older, change) >= RELATED
                && candidates(change).contains(older)
                && fit(older, change) >= SAME_SUBJECT
                && target(change).equals(Optional.of(older));
    }

    /** The one earlier plan or statement that a change is about: it shares a word with it, and is the most alike. */
    private Optional<StoredStatement> target(StoredStatement change) {
        return targets.computeIfAbsent(change, unused -> {
            List<StoredStatement> candidates = candidates(change);
            double[] likenesses = candidates.stream()
                    .mapToDouble(older -> likeness(older, change))
                    .toArray();
            int[] order = IntStream.range(0, likenesses.length).toArray();
            IntArrays.quickSort(order, (a, b) -> Double.compare(likenesses[b], likenesses[a]));
            int best = -1;
            double highest = SAME_SUBJECT;
            for (int i = 0; i < order.length && likenesses[order[i]] + NAMED >= highest; i++) {
                double fit = fit(candidates.get(order[i]), change);
                if (fit > highest || (fit == highest && order[i] > best)) {
                    best = order[i];
                    highest = fit;
                }
            }
            return best < 0 ? Optional.empty() : Optional.of(candidates.get(best));
        });
    }

    private double fit(StoredStatement older, StoredStatement change) {
        double likeness = likeness(older, change);
        if (likeness < RELATED || !Values.share(contentOf(change), contentOf(older))) {
            return 0;
        }
        boolean ends = change.statement().phase() == Phase.END;
        return likeness + (ends || Values.share(values(older, null).names(), contentOf(change)) ? NAMED : 0);
    }

    private List<StoredStatement> candidates(StoredStatement change) {
        return candidates.computeIfAbsent(change, unused -> {
            Statement statement = change.statement();
            List<StoredStatement> found = new ArrayList<>();
            if (statement.act() == Act.CANCELLATION) {
                found.addAll(before(change, StatementGroups.PLANS));
            }
            StatementGroups groups = state.statements().persons().get(change.person());
            if (groups != null && StatementGroups.mayChangePersonal(statement)) {
                groups.names().stream()
                        .filter(name -> StatementGroups.isAbout(name, statement))
                        .sorted()
                        .forEach(name -> found.addAll(before(change, name)));
            }
            found.removeIf(older -> !StatementGroups.mayBeChangedBy(older.statement(), statement));
            return found;
        });
    }

    private Set<String> contentOf(StoredStatement stored) {
        return contents.computeIfAbsent(stored, unused -> {
            Set<String> terms = new HashSet<>(Terms.of(stored.text(state)));
            terms.removeIf(term -> Filler.is(term) || Trait.isTime(term));
            return terms;
        });
    }

    private double likeness(StoredStatement one, StoredStatement other) {
        if (likeness == null) {
            likeness = new Likeness(state);
        }
        return likeness.of(one.version().slot, other.version().slot);
    }

    private Values values(StoredStatement stored, @Nullable Attribute attribute) {
        return values.computeIfAbsent(
                new Reading(stored, attribute), unused -> Values.of(stored.text(state), attribute));
    }
}
