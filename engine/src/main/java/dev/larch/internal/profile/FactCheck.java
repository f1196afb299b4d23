package dev.larch.internal.profile;

import dev.larch.Memory;
import dev.larch.Profile;
import dev.larch.Profiler;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.entry.Units;
import dev.larch.internal.entry.WrittenFact;
import dev.larch.internal.state.ProfileState;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Grounding;
import dev.larch.internal.text.Negation;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Holds a model's fact against the turns that it was shown, so that a weak model's inventions reach no prompt. */
public final class FactCheck {
    private static final double BORNE_OUT = 0.5;
    private static final Set<String> FRAMING = Set.copyOf(Terms.of("user name named called"));
    private static final Pattern UNTIL = Pattern.compile("(?i) (?:until|till|through) ");
    /** A weak model copies the turn's own date as the last day. */
    private static final long A_DAY = TimeUnit.DAYS.toMicros(1);

    private FactCheck() {}

    /** The fact as it is stored, if the turns bear it out and are still there. */
    public static Optional<WrittenFact> of(Profiler.Fact fact, List<Memory> turns, SpaceView state) {
        List<Memory> sources = sources(fact, turns);
        String said = String.join(
                " ",
                sources.stream().map(turn -> turn.speaker() + " " + turn.text()).toList());
        List<Version> versions = sources.stream()
                .flatMap(turn -> state.catalog().versions(turn.id()).stream()
                        .filter(version -> version.number == turn.version()
                                && state.records().text(version).equals(turn.text())))
                .toList();
        if (fact.kind() == Profile.Kind.INSTRUCTION
                || sources.isEmpty()
                || versions.size() < sources.size()
                || share(fact.text(), said) < BORNE_OUT
                || inventsName(fact.text(), said)
                || reverses(fact, said)) {
            return Optional.empty();
        }
        Version last = Collections.max(versions, Version::compare);
        Optional<StoredStatement> rewritten = state.statements().of(last).stream()
                .filter(stored -> share(fact.text(), stored.text(state)) >= BORNE_OUT)
                .max(Comparator.comparingDouble(stored -> share(fact.text(), stored.text(state))));
        String key = key(fact, rewritten);
        return Optional.of(new WrittenFact(
                id(fact.text(), key, last, rewritten),
                fact.text().strip(),
                fact.kind(),
                key,
                expiry(fact, sources, last),
                versions.stream().map(ProfileState::source).toList()));
    }

    /** "I have given up meat" is well put as "Does not eat meat", so a constraint may gain a "not". */
    private static boolean reverses(Profiler.Fact fact, String said) {
        boolean negated = Negation.in(fact.text());
        return (negated && fact.kind() == Profile.Kind.IDENTITY && !Negation.in(said))
                || (!(negated && fact.kind() == Profile.Kind.CONSTRAINT) && new Grounding(said).reverses(fact.text()));
    }

    /** A wrong key would retire the true value, so a built-in one is dropped where the sentence is known to be of another. */
    private static String key(Profiler.Fact fact, Optional<StoredStatement> rewritten) {
        String key = fact.key().strip().toLowerCase(Locale.ROOT);
        boolean builtIn = Arrays.stream(Attribute.values())
                .anyMatch(attribute -> attribute.key().equals(key));
        boolean ofAnother = rewritten
                .map(StoredStatement::statement)
                .filter(own ->
                        !own.attributes().isEmpty() || own.act() == Act.PREFERENCE || own.act() == Act.CONSTRAINT)
                .filter(own -> own.attributes().stream()
                        .noneMatch(attribute -> attribute.key().equals(key)))
                .isPresent();
        return builtIn && ofAnother ? "" : key;
    }

    /** A fact that has run out hides its sentence too, so it runs out only if the turns speak of a time. */
    private static long expiry(Profiler.Fact fact, List<Memory> sources, Version last) {
        boolean timed = sources.stream().map(Memory::text).anyMatch(text -> {
            int traits = Trait.of(text, Terms.words(text));
            return Trait.DATED.in(traits)
                    || Trait.NUMBER.in(traits)
                    || UNTIL.matcher(text).find();
        });
        long expires = fact.expires() == null ? Version.NEVER : Units.micros(fact.expires());
        return timed && expires - A_DAY > last.time ? expires : Version.NEVER;
    }

    /** A turn that lent the fact a word is a source, cited or not, or forgetting it would leave that word behind. */
    private static List<Memory> sources(Profiler.Fact fact, List<Memory> turns) {
        Set<String> unexplained = content(fact.text());
        turns.stream()
                .filter(turn -> fact.sources().contains(turn.id()))
                .forEach(turn -> unexplained.removeAll(content(turn.text())));
        List<Memory> sources = new ArrayList<>();
        for (Memory turn : turns) {
            if (fact.sources().contains(turn.id()) || !Collections.disjoint(unexplained, content(turn.text()))) {
                sources.add(turn);
            }
        }
        return sources;
    }

    /** A year may be worked out from the turn's date. */
    private static boolean inventsName(String fact, String said) {
        Set<String> known = Set.copyOf(Terms.of(said));
        for (Word word : Terms.words(fact)) {
            char first = fact.charAt(word.start());
            boolean specific = (word.start() > 0 && Character.isUpperCase(first))
                    || (Character.isDigit(first) && !word.term().matches("(19|20)\\d\\d"));
            if (specific && !known.contains(word.term()) && !FRAMING.contains(word.term())) {
                return true;
            }
        }
        return false;
    }

    /** It starts with the id of the sentence that it rewrites, so that a pin or a dismissal holds for both. */
    private static String id(String text, String key, Version source, Optional<StoredStatement> rewritten) {
        String sentence = rewritten
                .map(StoredStatement::id)
                .orElseGet(() -> StoredStatement.idOf(StoredStatement.hash(source.speaker, source.id)));
        return sentence + "-"
                + StoredStatement.idOf(StoredStatement.hash("", key.isEmpty() ? text : key))
                        .substring(0, 4);
    }

    /** The share of one text's telling terms that another has too. */
    static double share(String text, String other) {
        Set<String> terms = content(text);
        int all = terms.size();
        terms.retainAll(content(other));
        return (double) terms.size() / Math.max(1, all);
    }

    private static Set<String> content(String text) {
        Set<String> terms = new HashSet<>(Terms.of(text));
        terms.removeIf(term -> Filler.is(term) || FRAMING.contains(term));
        return terms;
    }
}
