package dev.larch.internal.profile;

import dev.larch.Profile;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.classify.Statement;
import dev.larch.internal.classify.TurnReader;
import dev.larch.internal.entry.WrittenFact;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Role;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts a model's facts in the place of the sentences that they rewrite. Where a fact says less, both stand. */
final class ModelFacts {
    private static final int MOST_READ = 400;
    private static final double COVERED = 0.6;

    private final Scope scope;
    private final SpaceView state;
    private final Set<String> users;

    /** The entries of the facts that hold, newest first. */
    private final List<ProfileEntry> facts = new ArrayList<>();

    /** Those too that have expired or were replaced, whose sentences must not come back in their place. */
    private final List<WrittenFact> written = new ArrayList<>();

    ModelFacts(Scope scope, Set<String> users) {
        this.scope = scope;
        this.state = scope.state();
        this.users = users;
    }

    List<ProfileEntry> mergeInto(List<ProfileEntry> own) {
        read();
        List<ProfileEntry> merged = new ArrayList<>();
        for (ProfileEntry entry : own) {
            boolean pinnedAsFact = entry.pinned() && facts.stream().anyMatch(fact -> rewrites(fact.id(), entry));
            boolean stays = entry.kind() == Profile.Kind.INSTRUCTION
                    || entry.last().pinned
                    || state.profile().hasMark(ProfileTags.PINNED + entry.id());
            if (stays || !(pinnedAsFact || isCovered(entry))) {
                addUnlessReplaced(entry, merged);
            }
        }
        facts.stream().filter(fact -> fact.pinned() || !isReplaced(fact, own)).forEach(merged::add);
        return merged;
    }

    private void read() {
        Set<Version> places = new HashSet<>();
        Set<String> taken = new HashSet<>();
        for (Map.Entry<Version, List<WrittenFact>> place : state.profile().newestFacts()) {
            if (places.size() == MOST_READ) {
                break;
            }
            places.add(place.getKey());
            read(place.getKey(), taken);
        }
        state.profile().marks(ProfileTags.PINNED).values().stream()
                .flatMap(Set::stream)
                .flatMap(id -> scope.find(id).stream())
                .filter(places::add)
                .forEach(place -> read(place, taken));
    }

    /** {@code taken} has the keys and texts of later memories' facts. */
    private void read(Version place, Set<String> taken) {
        String person = Role.person(place.speaker);
        List<String> mine = new ArrayList<>();
        for (WrittenFact fact : state.profile().facts(place)) {
            List<Version> sources = state.profile().sources(fact);
            if (users.contains(person) && sources.stream().allMatch(scope::contains) && !isDismissed(fact)) {
                written.add(fact);
                String claim = person + "\n" + (fact.key().isEmpty() ? fact.text() : fact.key());
                boolean pinned = state.profile().hasMark(ProfileTags.PINNED + fact.id());
                if (pinned || (fact.expires() > scope.now() && !taken.contains(claim))) {
                    facts.add(entry(fact, sources, pinned));
                    mine.add(claim);
                }
            }
        }
        taken.addAll(mine);
    }

    private boolean isDismissed(WrittenFact fact) {
        return state.profile().hasMark(ProfileTags.DISMISSED + fact.id())
                || state.profile().hasMark(ProfileTags.DISMISSED + fact.id().replaceFirst("-.*", ""));
    }

    ProfileEntry entry(WrittenFact fact, List<Version> sources, boolean pinned) {
        Version last = Collections.max(sources, Version::compare);
        Statement labels = new Statement(
                new Span(0, fact.text().length()),
                Act.valueOf(fact.kind().name()),
                Phase.STATE,
                Arrays.stream(Attribute.values())
                        .filter(attribute -> attribute.key().equals(fact.key()))
                        .collect(Collectors.toSet()),
                Classifier.of(state.settings().embedder())
                        .labels(fact.text(), state.topics().centroid(last.slot))
                        .topics(TurnReader.TOPIC),
                1);
        return new ProfileEntry(
                fact.id(),
                fact.text(),
                fact.kind(),
                fact.key().isEmpty() ? List.of() : List.of(fact.key()),
                List.of(),
                sources.stream().sorted(Version::compare).toList(),
                Math.min(fact.expires(), last.expires),
                pinned,
                labels);
    }

    private static boolean rewrites(String factId, ProfileEntry sentence) {
        return factId.startsWith(sentence.id());
    }

    private boolean isCovered(ProfileEntry entry) {
        String rewritten = written.stream()
                .filter(fact -> rewrites(fact.id(), entry))
                .filter(fact -> entry.kind() != Profile.Kind.CONSTRAINT || fact.kind() == entry.kind())
                .map(WrittenFact::text)
                .collect(Collectors.joining(" "));
        return !rewritten.isEmpty() && FactCheck.share(entry.text(), rewritten) >= COVERED;
    }

    private void addUnlessReplaced(ProfileEntry entry, List<ProfileEntry> merged) {
        List<String> keys = new ArrayList<>(entry.keys());
        List<String> outdated = new ArrayList<>(entry.outdatedKeys());
        for (String key : entry.keys()) {
            // A model that misreads a turn must not cost the user a constraint.
            if (entry.kind() != Profile.Kind.CONSTRAINT && facts.stream().anyMatch(fact -> follows(fact, entry, key))) {
                keys.remove(key);
                outdated.add(key);
            }
        }
        if (entry.pinned() || entry.keys().isEmpty() || !keys.isEmpty()) {
            merged.add(entry.withKeys(List.copyOf(keys), List.copyOf(outdated)));
        }
    }

    /** The model may not have read the latest turns yet. */
    private static boolean isReplaced(ProfileEntry fact, List<ProfileEntry> own) {
        return fact.keys().stream()
                .anyMatch(key -> own.stream()
                        .anyMatch(entry -> entry.labels().phase() != Phase.STATE && follows(entry, fact, key)));
    }

    private static boolean follows(ProfileEntry newer, ProfileEntry older, String key) {
        return newer.keys().contains(key)
                && Role.person(newer.speaker()).equals(Role.person(older.speaker()))
                && Version.compare(older.last(), newer.last()) < 0;
    }
}
