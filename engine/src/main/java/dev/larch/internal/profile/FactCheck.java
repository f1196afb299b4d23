package dev.larch.internal.profile;

import dev.larch.Memory;
import dev.larch.Profile;
import dev.larch.Profiler;
import dev.larch.internal.entry.Units;
import dev.larch.internal.entry.WrittenFact;
import dev.larch.internal.state.ProfileState;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Negation;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Holds a model's fact against the turns that it was shown, so that a weak model's inventions reach no prompt. */
public final class FactCheck {
    private static final double BORNE_OUT = 0.5;
    private static final Set<String> FRAMING = Set.copyOf(Terms.of("user name named called"));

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
                || (Negation.in(fact.text()) && fact.kind() == Profile.Kind.IDENTITY && !Negation.in(said))) {
            return Optional.empty();
        }
        String key = fact.key().strip().toLowerCase(Locale.ROOT);
        return Optional.of(new WrittenFact(
                id(fact.text(), key, Collections.max(versions, Version::compare), state),
                fact.text().strip(),
                fact.kind(),
                key,
                fact.expires() == null ? Version.NEVER : Units.micros(fact.expires()),
                versions.stream().map(ProfileState::source).toList()));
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
    private static String id(String text, String key, Version source, SpaceView state) {
        String sentence = state.statements().of(source).stream()
                .filter(stored -> share(text, stored.text(state)) >= BORNE_OUT)
                .max(Comparator.comparingDouble(stored -> share(text, stored.text(state))))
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
