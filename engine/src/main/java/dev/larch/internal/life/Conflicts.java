package dev.larch.internal.life;

import dev.larch.Conflict;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.life.Updates.Update;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Role;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Difference;
import dev.larch.internal.text.Negation;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds conflicts between statements: those that differ in one span, among a memory's nearest neighbours, and
 * {@link Updates} in other words. For one call and one thread.
 */
public final class Conflicts {
    private static final Set<Act> MANY = Set.of(Act.PREFERENCE, Act.CONSTRAINT, Act.INSTRUCTION);

    /** With these, a liking is for one thing above the rest. */
    private static final Set<String> EXCLUSIVE = Set.copyOf(Terms.of("favourite favorite prefer best"));

    /** Two versions in conflict; {@code update} is null if they differ in one span. */
    public record Pair(
            Version older,
            Version newer,
            Difference difference,
            @Nullable Update update) {
        public Conflict read(SpaceView state) {
            return new Detected(state.memory(older), state.memory(newer), difference.was(), difference.now());
        }
    }

    private record Detected(Memory older, Memory newer, String was, String now) implements Conflict {}

    private final Scope scope;
    private final SpaceView state;
    private final Updates updates;

    public Conflicts(Scope scope) {
        this.scope = scope;
        this.state = scope.state();
        this.updates = new Updates(scope);
    }

    public Updates updates() {
        return updates;
    }

    /** The unsettled conflicts of a version that are probably real, whatever is asked. */
    public List<Pair> of(Version version) {
        List<Pair> pairs = inOneSpan(version, other -> true);
        pairs.removeIf(pair -> changesSubject(pair) || !differsInStatement(pair));
        for (StoredStatement stored : state.statements().of(version)) {
            updates.of(stored).forEach(update -> add(update, pairs));
            updates.by(stored).forEach(update -> add(update, pairs));
        }
        pairs.removeIf(pair -> pair.update() != null && !namesOldValue(pair.update()));
        return pairs;
    }

    /** Those in which the version is the older one, with those that only a question can show to be real. */
    public List<Pair> outdating(Version version) {
        List<Pair> pairs = inOneSpan(version, other -> Version.compareAsFirstSaid(version, other) < 0);
        for (StoredStatement stored : state.statements().of(version)) {
            updates.of(stored).forEach(update -> pairs.add(pair(update)));
        }
        return pairs;
    }

    /** Whether retiring the older memory would hide nothing but what the newer one has replaced. */
    public boolean mayRetire(Pair pair) {
        Version older = pair.older();
        return !older.pinned
                && state.statements().of(older).stream()
                        .allMatch(stored -> state.profile()
                                .marks(ProfileTags.PINNED + stored.id())
                                .isEmpty())
                && (pair.update() == null || updates.replacedWhole(older));
    }

    /** Whether something later contradicts a statement that has no attribute. */
    public boolean contradict(StoredStatement stored) {
        Version version = stored.version();
        return !updates.of(stored).isEmpty()
                || (state.conflictIndex().suspects(version)
                        && inOneSpan(version, other -> Version.compareAsFirstSaid(version, other) < 0).stream()
                                .anyMatch(pair -> !changesSubject(pair)
                                        && stored.text(state)
                                                .contains(pair.difference().was())));
    }

    public Pair pair(Update update) {
        return new Pair(update.older().version(), update.newer().version(), updates.difference(update), update);
    }

    private void add(Update update, List<Pair> pairs) {
        Pair pair = pair(update);
        if (pairs.stream()
                .noneMatch(known ->
                        known.older().equals(pair.older()) && known.newer().equals(pair.newer()))) {
            pairs.add(pair);
        }
    }

    /** "I got promoted" is history once the job has changed, but nothing that the change contradicts. */
    private boolean namesOldValue(Update update) {
        return update.attribute() == null || updates.givesValue(update.older(), update.attribute());
    }

    private List<Pair> inOneSpan(Version version, Predicate<Version> wanted) {
        List<Pair> pairs = new ArrayList<>();
        List<Version> near = state.conflictIndex()
                .near(
                        version,
                        other -> wanted.test(other) && comparable(state, version, other) && scope.contains(other));
        String text = near.isEmpty() ? "" : state.text(version.slot);
        for (Version other : near) {
            String otherText = state.text(other.slot);
            Version older = Version.compareAsFirstSaid(version, other) < 0 ? version : other;
            Version newer = older.equals(version) ? other : version;
            (older.equals(version) ? Difference.between(text, otherText) : Difference.between(otherText, text))
                    .map(difference -> new Pair(older, newer, difference, null))
                    .filter(pair -> !onlyAdds(pair) && !changesRelation(pair))
                    .ifPresent(pairs::add);
        }
        return pairs;
    }

    /** One can like tea and coffee, and be allergic to two things, but not love and hate jazz. */
    private boolean onlyAdds(Pair pair) {
        if (!isOneOfMany(pair.older()) || !isOneOfMany(pair.newer())) {
            return false;
        }
        String older = state.text(pair.older().slot);
        String newer = state.text(pair.newer().slot);
        return !Negation.differs(older, newer)
                && Terms.of(newer).stream().noneMatch(EXCLUSIVE::contains)
                && pair.difference().now().chars().noneMatch(Character::isDigit)
                // The verb comes first, and what is liked after it.
                && !Terms.of(newer.substring(
                                0, Math.max(0, newer.indexOf(pair.difference().now()))))
                        .isEmpty();
    }

    /** "I work at Acme" and "I work with Omar" say different things of one job. */
    private boolean changesRelation(Pair pair) {
        return Stream.of(pair.older(), pair.newer())
                        .flatMap(version -> state.statements().of(version).stream())
                        .anyMatch(stored -> stored.statement().attributes().contains(Attribute.JOB))
                && pair.difference().was().startsWith("with ")
                        != pair.difference().now().startsWith("with ");
    }

    private boolean isOneOfMany(Version version) {
        List<StoredStatement> statements = state.statements().of(version);
        return !statements.isEmpty()
                && statements.stream()
                        .map(StoredStatement::statement)
                        .allMatch(statement -> statement.attributes().isEmpty()
                                && statement.phase() == Phase.STATE
                                && MANY.contains(statement.act()));
    }

    /** Two requests with one preamble do not disagree, and nor do two drafts that an assistant wrote. */
    private boolean differsInStatement(Pair pair) {
        boolean added = !pair.difference().now().isEmpty();
        Version version = added ? pair.newer() : pair.older();
        String words = added ? pair.difference().now() : pair.difference().was();
        String text = state.text(version.slot);
        List<Span> sentences = Sentences.of(text);
        if (sentences.size() == 1) {
            return true;
        }
        Classifier classifier = Classifier.of(state.settings().embedder());
        return Role.of(version.speaker) != Role.MACHINE
                && sentences.stream()
                        .map(span -> span.of(text))
                        .filter(sentence -> sentence.contains(words))
                        .map(classifier::labels)
                        .noneMatch(labels -> labels.english() && labels.ofAny(Act::asks) >= 0.5);
    }

    /** "Mira lives in Ghent" and "Otto lives in Ghent" are about two people, unless a question asks who does. */
    private boolean changesSubject(Pair pair) {
        String was = pair.difference().was();
        return !was.isEmpty()
                && !pair.difference().now().isEmpty()
                && state.text(pair.older().slot).stripLeading().startsWith(was)
                && !Negation.differs(was, pair.difference().now())
                && Terms.of(was).stream().noneMatch(term -> Trait.isTime(term) || Character.isDigit(term.charAt(0)));
    }

    /** Different keys say outright that two facts are about different things. */
    static boolean comparable(SpaceView state, Version a, Version b) {
        return !a.id.equals(b.id)
                && (a.key.isEmpty() || b.key.isEmpty() || a.key.equals(b.key))
                && !settled(state, a, b);
    }

    /** Whether someone has said that both hold, or has made one a step towards the other. */
    static boolean settled(SpaceView state, Version a, Version b) {
        return linked(state, a, Link.COEXISTS, b) || linked(state, a, Link.DEPENDS_ON, b);
    }

    private static boolean linked(SpaceView state, Version a, String type, Version b) {
        return state.annotations().linked(a.id, type, b.id)
                || state.annotations().linked(b.id, type, a.id);
    }
}
