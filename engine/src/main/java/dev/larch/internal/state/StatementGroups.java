package dev.larch.internal.state;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.classify.Statement;
import dev.larch.internal.text.BlockList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One person's statements in groups, each in time order, so that a reader takes a bounded part of each. */
public final class StatementGroups {
    /** Plans that were made. */
    public static final String PLANS = "plans";

    /** See {@link Statement#isOtherChange}. */
    public static final String CHANGES = "changes";

    /** A reader passes over this many that it may not see for each that it wants, and then gives up. */
    private static final int PATIENCE = 8;

    /** A group holds places in {@link #numbered}. */
    private final Map<String, BlockList> groups = new HashMap<>();

    private final List<@Nullable StoredStatement> numbered = new ArrayList<>();
    private int size;
    private int byUser;

    /** The group of all that have an attribute. */
    public static String of(Attribute attribute) {
        return attribute.name();
    }

    /** The group from which the profile takes a personal statement that has no attribute. */
    private static String of(Statement statement) {
        return statement.act() + " "
                + statement.topics().stream()
                        .min(Comparator.naturalOrder())
                        .filter(topic -> statement.act() != Act.INSTRUCTION)
                        .map(Enum::name)
                        .orElse("");
    }

    /** Whether a group's statements belong in a profile. */
    public static boolean isPersonal(String group) {
        return !group.equals(PLANS) && !group.equals(CHANGES);
    }

    public static boolean holdsInstructions(String group) {
        return group.startsWith(Act.INSTRUCTION.name())
                || group.equals(of(Attribute.REPLY_LANGUAGE))
                || group.equals(of(Attribute.SALUTATION));
    }

    /** Whether a group has personal statements without an attribute, which a change of this topic may be about. */
    public static boolean isAbout(String group, Statement change) {
        return !holdsInstructions(group)
                && (group.endsWith(" ")
                        || change.topics().stream().anyMatch(topic -> group.endsWith(" " + topic.name())));
    }

    /** Whether a change may be about a personal statement. A cancellation that ends nothing is about a plan. */
    public static boolean mayChangePersonal(Statement change) {
        return change.act() != Act.CANCELLATION || change.phase() == Phase.END;
    }

    /** Whether a statement is of a kind that a change which no attribute tracks may be about. */
    public static boolean mayBeChangedBy(Statement older, Statement change) {
        boolean ends = change.phase() == Phase.END;
        // Something new is seldom the end of a constraint, and a lost allergy costs more than a stale one. In a chat
        // with one subject everything is alike, and to start one thing seldom ends another.
        if (older.phase() == Phase.END || (!ends && (older.act() == Act.CONSTRAINT || change.act() == Act.IDENTITY))) {
            return false;
        }
        return (older.act() == Act.PLAN && change.act() == Act.CANCELLATION)
                || (mayChangePersonal(change)
                        && older.attributes().isEmpty()
                        && older.act().isPersonal()
                        && isAbout(of(older), change));
    }

    private static List<String> allOf(Statement statement) {
        List<String> names = new ArrayList<>();
        statement.attributes().forEach(attribute -> names.add(of(attribute)));
        if (names.isEmpty() && statement.act().isPersonal()) {
            names.add(of(statement));
        }
        if (statement.act() == Act.PLAN || statement.isOtherChange()) {
            names.add(statement.act() == Act.PLAN ? PLANS : CHANGES);
        }
        return names;
    }

    void add(StoredStatement stored) {
        List<String> names = allOf(stored.statement());
        for (String name : names) {
            BlockList group = groups.computeIfAbsent(name, unused -> new BlockList());
            group.insertAt(place(group, stored), numbered.size());
        }
        if (!names.isEmpty()) {
            numbered.add(stored);
        }
        count(stored, 1);
    }

    void remove(StoredStatement stored) {
        int number = -1;
        for (String name : allOf(stored.statement())) {
            BlockList group = Objects.requireNonNull(groups.get(name));
            int place = place(group, stored);
            number = group.get(place);
            group.removeAt(place);
            if (group.size() == 0) {
                groups.remove(name);
            }
        }
        if (number >= 0) {
            numbered.set(number, null);
        }
        count(stored, -1);
    }

    private void count(StoredStatement stored, int step) {
        size += step;
        byUser += stored.role() == Role.USER ? step : 0;
    }

    private int place(BlockList group, StoredStatement stored) {
        return first(group, other -> StoredStatement.compare(other, stored) >= 0);
    }

    private int first(BlockList group, Predicate<StoredStatement> fromSomePointOn) {
        return Listing.first(group.size(), position -> fromSomePointOn.test(at(group, position)));
    }

    private StoredStatement at(BlockList group, int position) {
        return Objects.requireNonNull(numbered.get(group.get(position)));
    }

    public int size() {
        return size;
    }

    /** Whether any of them is known to be the user's. */
    public boolean isUsers() {
        return byUser > 0;
    }

    public Collection<String> names() {
        return Collections.unmodifiableSet(groups.keySet());
    }

    /** Adds up to {@code most} of a group that are wanted, going from a time into the past (-1) or the future (1). */
    void collect(
            String name, long time, int step, int most, Predicate<StoredStatement> wanted, List<StoredStatement> to) {
        BlockList group = groups.get(name);
        if (group == null) {
            return;
        }
        int low = first(group, there -> step < 0 ? there.version().time > time : there.version().time >= time);
        int found = 0;
        int at = step < 0 ? low - 1 : low;
        for (int tried = 0; at >= 0 && at < group.size() && found < most && tried < PATIENCE * most; tried++) {
            StoredStatement next = at(group, at);
            if (wanted.test(next)) {
                to.add(next);
                found++;
            }
            at += step;
        }
    }
}
