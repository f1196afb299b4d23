package dev.larch.internal.state;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.classify.Statement;
import dev.larch.internal.classify.Topic;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.text.Span;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement of one version of a memory. It holds no text, so nothing of a forgotten memory stays on the heap.
 *
 * @param hash of its person and its letters and digits, so the same for a statement that is made again
 */
public record StoredStatement(Version version, Statement statement, Role role, long hash) {
    private static final List<Act> ACTS = List.of(Act.values());
    private static final List<Phase> PHASES = List.of(Phase.values());
    private static final List<Attribute> ATTRIBUTES = List.of(Attribute.values());
    private static final List<Topic> TOPICS = List.of(Topic.values());
    private static final List<Role> ROLES = List.of(Role.values());

    /** FNV-1a, without case, spaces and plain punctuation. Exports hold it, in {@link ProfileTags}. */
    public static long hash(String speaker, String text) {
        long hash = 0xCBF29CE484222325L;
        String whole = Role.person(speaker) + '\0' + text;
        for (int i = 0; i < whole.length(); i++) {
            char c = Character.toLowerCase(whole.charAt(i));
            hash = " \n.,!'’".indexOf(c) >= 0 ? hash : (hash ^ c) * 0x100000001B3L;
        }
        return hash;
    }

    public static String idOf(long hash) {
        return HexFormat.of().toHexDigits(hash).substring(0, 10);
    }

    /** The id of its entry in the profile. */
    public String id() {
        return idOf(hash);
    }

    public String person() {
        return Role.person(version.speaker);
    }

    public String text(SpaceView state) {
        return statement.span().of(state.records().text(version));
    }

    /** Orders by time, then by arrival, then by the place in the text. */
    public static int compare(StoredStatement a, StoredStatement b) {
        int order = Version.compare(a.version, b.version);
        return order != 0
                ? order
                : Integer.compare(a.statement.span().start(), b.statement.span().start());
    }

    /** Cheaper than the record's own, which reads the statement's sets. */
    @Override
    public int hashCode() {
        return Long.hashCode(hash) + version.slot;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredStatement that
                && hash == that.hash
                && version.equals(that.version)
                && statement.equals(that.statement);
    }

    void writeTo(Out out) {
        out.count(statement.span().start()).count(statement.span().end());
        out.count(ACTS.indexOf(statement.act())).count(PHASES.indexOf(statement.phase()));
        out.list(statement.attributes(), attribute -> out.count(ATTRIBUTES.indexOf(attribute)));
        out.list(statement.topics(), topic -> out.count(TOPICS.indexOf(topic)));
        out.float64(statement.confidence()).count(ROLES.indexOf(role)).int64(hash);
    }

    static StoredStatement read(Version version, In in) {
        Statement statement = new Statement(
                new Span(in.count(), in.count()),
                ACTS.get(in.count()),
                PHASES.get(in.count()),
                Set.copyOf(in.list(() -> ATTRIBUTES.get(in.count()))),
                Set.copyOf(in.list(() -> TOPICS.get(in.count()))),
                (float) in.float64());
        return new StoredStatement(version, statement, ROLES.get(in.count()), in.int64());
    }
}
