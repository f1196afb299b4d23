package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.classify.Statement;
import dev.larch.internal.classify.Topic;
import dev.larch.internal.classify.TurnReader;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.text.Span;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What the classifier found in each version, by memory and by person. It is a function of the journal. */
public final class StatementIndex {
    private final Int2ObjectMap<List<StoredStatement>> bySlot = new Int2ObjectOpenHashMap<>();
    private final Map<String, StatementGroups> byPerson = new HashMap<>();
    private final BitSet asserting = new BitSet(0);

    void add(Version version, Remembered remembered, Classifier classifier) {
        Memory memory = remembered.memory();
        Role role = Role.of(memory);
        if (remembered.leaves().isEmpty() || (role == Role.MACHINE && version.leaves > 1)) {
            return;
        }
        TurnReader reader = new TurnReader(classifier, memory.text(), remembered.leaves());
        asserting.set(version.slot, reader.asserts());
        if (role != Role.MACHINE) {
            List<Statement> declared =
                    declared(memory, classifier, remembered.leaves().get(0).vector());
            put((declared.isEmpty() ? reader.statements() : declared)
                    .stream()
                            .map(statement -> new StoredStatement(
                                    version,
                                    statement,
                                    role,
                                    StoredStatement.hash(
                                            memory.speaker(), statement.span().of(memory.text()))))
                            .toList());
        }
    }

    /** A correction and a pinned procedure say what they are, in any language. */
    private static List<Statement> declared(Memory memory, Classifier classifier, float[] vector) {
        List<String> tags = memory.tags();
        Set<Act> acts = tags.isEmpty() ? Set.of() : ProfileTags.named(tags, Act.values());
        boolean procedure = memory.pinned() && memory.kind() == Memory.Kind.PROCEDURAL;
        if (acts.isEmpty() && !procedure) {
            return List.of();
        }
        Set<Topic> topics = classifier.labels(memory.text(), vector).topics(TurnReader.TOPIC);
        return List.of(new Statement(
                new Span(0, memory.text().length()),
                acts.isEmpty() ? Act.INSTRUCTION : Collections.min(acts),
                ProfileTags.named(tags, Phase.values()).stream()
                        .sorted()
                        .findFirst()
                        .orElse(Phase.STATE),
                ProfileTags.named(tags, Attribute.values()),
                topics,
                1));
    }

    private void put(List<StoredStatement> found) {
        // A copy of a short list has no array.
        List<StoredStatement> statements = List.copyOf(found);
        for (StoredStatement stored : statements) {
            bySlot.put(stored.version().slot, statements);
            byPerson.computeIfAbsent(stored.person(), unused -> new StatementGroups())
                    .add(stored);
        }
    }

    void remove(Version version) {
        for (StoredStatement stored : of(version)) {
            byPerson.computeIfPresent(stored.person(), (unused, groups) -> {
                groups.remove(stored);
                return groups.size() == 0 ? null : groups;
            });
        }
        bySlot.remove(version.slot);
        asserting.clear(version.slot);
    }

    /** A version's statements, in the order of its text. */
    public List<StoredStatement> of(Version version) {
        return bySlot.getOrDefault(version.slot, List.of());
    }

    /** See {@link TurnReader#asserts}. */
    public boolean asserts(int slot) {
        return asserting.get(slot);
    }

    /** By {@link Role#person}. */
    public Map<String, StatementGroups> persons() {
        return Collections.unmodifiableMap(byPerson);
    }

    /** The last {@code most} wanted statements of each of some persons in a group, up to a time; oldest first. */
    public List<StoredStatement> until(
            Set<String> persons, String group, long time, int most, Predicate<StoredStatement> wanted) {
        return collect(persons, group, time, -1, most, wanted);
    }

    /** As {@link #until}, but the first ones from a time on. */
    public List<StoredStatement> from(
            Set<String> persons, String group, long time, int most, Predicate<StoredStatement> wanted) {
        return collect(persons, group, time, 1, most, wanted);
    }

    private List<StoredStatement> collect(
            Set<String> persons, String group, long time, int step, int most, Predicate<StoredStatement> wanted) {
        List<StoredStatement> found = new ArrayList<>();
        for (String person : persons) {
            StatementGroups groups = byPerson.get(person);
            if (groups != null) {
                groups.collect(group, time, step, most, wanted, found);
            }
        }
        found.sort(StoredStatement::compare);
        return found;
    }

    /** The groups are filled in time order, so that no list is shifted. */
    byte[] toBytes() {
        Out out = new Out().bytes(asserting.toByteArray());
        List<List<StoredStatement>> all = new ArrayList<>(bySlot.values());
        all.sort((a, b) -> StoredStatement.compare(a.get(0), b.get(0)));
        return out.list(
                        all,
                        statements -> out.count(statements.get(0).version().slot)
                                .list(statements, stored -> stored.writeTo(out)))
                .toBytes();
    }

    void read(In in, Catalog catalog) {
        asserting.or(BitSet.valueOf(in.bytes()));
        for (int left = in.count(); left > 0; left--) {
            Version version = catalog.of(in.count());
            put(in.list(() -> StoredStatement.read(version, in)));
        }
    }
}
