package dev.larch.internal.life;

import dev.larch.Conflict;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.Note;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import dev.larch.internal.tree.topic.Found;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.impl.bag.mutable.HashBag;

/** Works out a memory's note, as A-MEM has it. */
public final class Notes {
    private static final int KEYWORDS = 8;
    private static final int RELATED = 8;
    private static final int REPLACED = 20;

    private record Written(
            Memory memory,
            Note.Status status,
            Optional<Memory> replacedBy,
            List<Memory> replaces,
            List<String> keywords,
            List<Memory> related,
            List<Conflict> conflicts,
            List<String> changedPrerequisites,
            double strength)
            implements Note {}

    private Notes() {}

    public static Note of(Scope scope, String id, Decay decay) {
        SpaceView state = scope.state();
        Version version = state.require(id);
        Memory memory = state.withHistory(version);
        Note.Status status = version.retired()
                ? Note.Status.REPLACED
                : scope.contains(version) ? Note.Status.CURRENT : Note.Status.EXPIRED;
        List<Conflicts.Pair> conflicts = status == Note.Status.CURRENT ? new Conflicts(scope).of(version) : List.of();
        return new Written(
                memory,
                status,
                version.retired() ? replacement(state, version).map(state::memory) : Optional.empty(),
                replaced(state, version),
                keywords(state, memory.text()),
                related(scope, version),
                conflicts.stream().map(pair -> pair.read(state)).toList(),
                new Prerequisites(scope).changed(id),
                decay.strength(scope, version));
    }

    /** The latest memory that replaces it by a link, or else the one that holds its key now. */
    private static Optional<Version> replacement(SpaceView state, Version retired) {
        return state.annotations().links().sources(Link.REPLACES, retired.id).stream()
                .map(state::require)
                .max(Version::compare)
                .or(() -> Optional.ofNullable(state.retirement().holder(retired.key)));
    }

    private static List<Memory> replaced(SpaceView state, Version version) {
        Stream<Version> linked = state.annotations().links().from(version.id).stream()
                .filter(link -> link.type().equals(Link.REPLACES))
                .flatMap(link -> Stream.ofNullable(state.catalog().latest(link.target())));
        return Stream.concat(linked, state.retirement().earlierHolders(version).limit(REPLACED))
                .filter(Version::retired)
                .distinct()
                .sorted((a, b) -> Version.compare(b, a))
                .limit(REPLACED)
                .sorted(Version::compare)
                .map(state::memory)
                .toList();
    }

    private static List<String> keywords(SpaceView state, String text) {
        Map<String, String> spellings = new LinkedHashMap<>();
        MutableBag<String> counts = new HashBag<>();
        for (Word word : Terms.words(text)) {
            spellings.putIfAbsent(word.term(), text.substring(word.start(), word.end()));
            counts.add(word.term());
        }
        return spellings.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -Math.log1p(counts.occurrencesOf(entry.getKey()))
                        * state.terms().idf(entry.getKey())))
                .map(Map.Entry::getValue)
                .distinct()
                .limit(KEYWORDS)
                .toList();
    }

    private static List<Memory> related(Scope scope, Version version) {
        SpaceView state = scope.state();
        if (version.leaves == 0) {
            return List.of();
        }
        Found near = state.topics()
                .probe(state.records().vector(version.slot))
                .nearest(
                        4 * RELATED,
                        0,
                        leaf -> scope.test(leaf) && !state.catalog().of(leaf).id.equals(version.id));
        return Arrays.stream(near.nodes())
                .mapToObj(state.catalog()::of)
                .distinct()
                .limit(RELATED)
                .map(state::memory)
                .toList();
    }
}
