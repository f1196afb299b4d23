package dev.larch.internal.profile;

import dev.larch.internal.entry.WrittenFact;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the entries that were taken out of a profile back from the marks on their sources. */
public record Dismissals(Scope scope) {
    /** By kind, and then oldest first. */
    public List<ProfileEntry> entries() {
        return scope.state().profile().marks(ProfileTags.DISMISSED).entrySet().stream()
                .flatMap(mark ->
                        entry(mark.getKey().substring(ProfileTags.DISMISSED.length()), mark.getValue()).stream())
                .sorted(Comparator.comparing(ProfileEntry::kind).thenComparing(ProfileEntry::last, Version::compare))
                .toList();
    }

    private Optional<ProfileEntry> entry(String id, Set<String> marked) {
        List<Version> sources = marked.stream()
                .flatMap(source -> scope.find(source).stream())
                .sorted(Version::compare)
                .toList();
        return sources.isEmpty() ? Optional.empty() : fact(id, sources).or(() -> sentence(id, sources));
    }

    private Optional<ProfileEntry> fact(String id, List<Version> sources) {
        List<WrittenFact> facts = scope.state().profile().facts(sources.get(sources.size() - 1));
        return facts.stream()
                .filter(fact -> fact.id().equals(id))
                .findFirst()
                .map(fact -> new ModelFacts(scope, Set.of()).entry(fact, sources, false));
    }

    /** An export has a fact's mark without the fact, and the mark then holds for the sentence that it rewrote. */
    private Optional<ProfileEntry> sentence(String id, List<Version> sources) {
        SpaceView state = scope.state();
        return sources.stream()
                .flatMap(source -> state.statements().of(source).stream())
                .filter(stored ->
                        id.startsWith(stored.id()) && stored.statement().act().isPersonal())
                .reduce((earlier, later) -> later)
                .map(stored -> ProfileEntry.notHolding(id, stored, sources, state));
    }
}
