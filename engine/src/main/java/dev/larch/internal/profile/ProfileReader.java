package dev.larch.internal.profile;

import dev.larch.Link;
import dev.larch.Profile;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.life.Updates;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Role;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StatementGroups;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the entries that hold in a scope. For one call and one thread. */
public final class ProfileReader {
    /** The newest so many of each kind and topic are entries. Older ones are still recalled as memories. */
    private static final int PER_GROUP = 24;

    private static final int PER_ATTRIBUTE = 3;

    private final Scope scope;
    private final SpaceView state;
    private final Conflicts conflicts;
    private final Updates updates;
    private final Set<String> users;
    private final Map<String, StoredStatement> unchecked = new HashMap<>();

    public ProfileReader(Scope scope) {
        this.scope = scope;
        this.state = scope.state();
        this.conflicts = new Conflicts(scope);
        this.updates = conflicts.updates();
        this.users = Users.of(state);
    }

    /** By kind, and then oldest first. */
    public List<ProfileEntry> entries() {
        return candidates().stream().filter(this::stands).toList();
    }

    /** The entries, with some that a later statement contradicts. To find that out is most of a reading's work. */
    public List<ProfileEntry> candidates() {
        List<ProfileEntry> entries = new ModelFacts(scope, users).mergeInto(read(group -> true));
        entries.sort(Comparator.comparing(ProfileEntry::kind).thenComparing(ProfileEntry::last, Version::compare));
        return entries;
    }

    /** Whether one of the {@link #candidates} is an entry. */
    public boolean stands(ProfileEntry entry) {
        StoredStatement statement = unchecked.get(entry.id());
        return statement == null || !isContradicted(statement);
    }

    /** Oldest first, so that a later one is read as overriding an earlier. */
    public List<ProfileEntry> instructions() {
        return read(StatementGroups::holdsInstructions).stream()
                .filter(entry -> entry.kind() == Profile.Kind.INSTRUCTION && stands(entry))
                .toList();
    }

    private List<ProfileEntry> read(Predicate<String> wanted) {
        Map<Long, List<StoredStatement>> sayings = new LinkedHashMap<>();
        for (StoredStatement stored : statements(wanted)) {
            sayings.computeIfAbsent(stored.hash(), unused -> new ArrayList<>()).add(stored);
        }
        List<List<StoredStatement>> byLastSaying = new ArrayList<>(sayings.values());
        byLastSaying.sort(Comparator.comparing(same -> same.get(same.size() - 1), StoredStatement::compare));
        List<ProfileEntry> entries = new ArrayList<>();
        byLastSaying.forEach(same -> add(same, entries));
        return entries;
    }

    private NavigableSet<StoredStatement> statements(Predicate<String> wanted) {
        NavigableSet<StoredStatement> found = new TreeSet<>(StoredStatement::compare);
        long until = scope.past() ? scope.now() : Long.MAX_VALUE;
        for (String user : users) {
            StatementGroups groups = state.statements().persons().get(user);
            for (String group : groups == null ? List.<String>of() : groups.names()) {
                if (StatementGroups.isPersonal(group) && wanted.test(group)) {
                    found.addAll(state.statements().until(Set.of(user), group, until, PER_GROUP, updates::counts));
                }
            }
        }
        Stream<Version> marked = state.profile().marks(ProfileTags.PINNED).values().stream()
                .flatMap(Set::stream)
                .flatMap(id -> scope.find(id).stream());
        Stream.concat(
                        marked,
                        state.catalog().pinned().stream()
                                .filter(version -> users.contains(Role.person(version.speaker))))
                .flatMap(version -> state.statements().of(version).stream())
                .filter(stored -> stored.statement().act().isPersonal() && isPinned(stored) && updates.counts(stored))
                .forEach(found::add);
        corrections().filter(updates::counts).forEach(found::add);
        return found;
    }

    /** A correction has its entry's time, and may be of another subject, whose newest statements are all later. */
    private Stream<StoredStatement> corrections() {
        return state.profile().marks(ProfileTags.DISMISSED).values().stream()
                .flatMap(Set::stream)
                .flatMap(id -> state.annotations().links().sources(Link.FORGOTTEN_WITH, id).stream())
                .flatMap(id -> scope.find(id).stream())
                .filter(version -> users.contains(Role.person(version.speaker)))
                .filter(version ->
                        state.records().memory(version).build().tags().stream().anyMatch(ProfileTags::isCorrection))
                .flatMap(version -> state.statements().of(version).stream())
                .filter(stored -> stored.statement().act().isPersonal());
    }

    private boolean isPinned(StoredStatement stored) {
        return stored.version().pinned
                || !state.profile().marks(ProfileTags.PINNED + stored.id()).isEmpty();
    }

    private void add(List<StoredStatement> same, List<ProfileEntry> entries) {
        StoredStatement last = same.get(same.size() - 1);
        boolean pinned = same.stream().anyMatch(this::isPinned);
        Profile.Kind kind = Profile.Kind.valueOf(last.statement().act().name());
        if (kind == Profile.Kind.INSTRUCTION && !pinned && same.stream().noneMatch(this::isByUser)) {
            if (last.role() != Role.UNKNOWN) {
                return;
            }
            kind = Profile.Kind.PREFERENCE;
        }
        List<String> keys = new ArrayList<>();
        List<String> outdated = new ArrayList<>();
        last.statement().attributes().stream()
                .sorted()
                .forEach(attribute -> (holds(last, attribute) ? keys : outdated).add(attribute.key()));
        boolean holds = outdated.isEmpty() || !keys.isEmpty();
        if (outdated.isEmpty() && keys.isEmpty() && !pinned) {
            unchecked.put(last.id(), last);
        }
        last.statement().attributes().stream()
                .filter(attribute -> !attribute.isInstruction() && !updates.givesValue(last, attribute))
                .forEach(attribute -> outdated.remove(attribute.key()));
        if (holds || pinned) {
            entries.add(new ProfileEntry(
                    last.id(),
                    last.text(state),
                    kind,
                    List.copyOf(keys),
                    List.copyOf(outdated),
                    same.stream().map(StoredStatement::version).toList(),
                    last.version().expires,
                    pinned,
                    last.statement()));
        }
    }

    private boolean isByUser(StoredStatement stored) {
        return stored.role() == Role.USER
                || (stored.role() == Role.PERSON
                        && stored.person().equals(state.profile().settings().user()));
    }

    /** Of the statements that nothing has replaced, the newest few stand, and the newest that names the value. */
    private boolean holds(StoredStatement stored, Attribute attribute) {
        List<StoredStatement> current = updates.current(stored.person(), attribute);
        int place = current.indexOf(stored);
        return place >= 0 && place < PER_ATTRIBUTE;
    }

    /** Nobody but the user can take back the user's instruction. */
    private boolean isContradicted(StoredStatement stored) {
        if (stored.statement().phase() == Phase.END && stored.statement().act() != Act.INSTRUCTION) {
            return false;
        }
        return conflicts.contradict(stored);
    }
}
