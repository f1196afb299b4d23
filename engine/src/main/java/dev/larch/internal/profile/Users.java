package dev.larch.internal.profile;

import dev.larch.internal.state.Role;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StatementGroups;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Whose profile a space has. */
public final class Users {
    private static final int MOST = 4;

    private Users() {}

    /**
     * The one who was named, or those who are known to be users. In a chat between people with names, nobody is, and
     * the profile is of those who have said most about themselves. See {@link Role#person}.
     */
    public static Set<String> of(SpaceView state) {
        Set<String> users = new TreeSet<>(Set.of(""));
        String named = state.profile().settings().user();
        if (!named.isEmpty()) {
            users.add(named);
            return users;
        }
        Map<String, StatementGroups> persons = state.statements().persons();
        boolean known = persons.values().stream().anyMatch(StatementGroups::isUsers);
        persons.entrySet().stream()
                .filter(person -> !known || person.getValue().isUsers())
                .sorted(Comparator.<Map.Entry<String, StatementGroups>>comparingInt(
                                person -> -person.getValue().size())
                        .thenComparing(Map.Entry::getKey))
                .limit(MOST)
                .forEach(person -> users.add(person.getKey()));
        return users;
    }
}
