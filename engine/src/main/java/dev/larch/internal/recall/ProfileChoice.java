package dev.larch.internal.recall;

import dev.larch.Intent;
import dev.larch.Profile;
import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.classify.Topic;
import dev.larch.internal.life.Likeness;
import dev.larch.internal.profile.ProfileEntry;
import dev.larch.internal.profile.ProfileReader;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Terms;
import dev.larch.internal.tree.topic.Probe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The entries of the profile that a request gets, best first.
 *
 * @param always the instructions, oldest first, and then what is pinned
 * @param share the most of the budget that the others may take
 */
record ProfileChoice(List<ProfileEntry> always, List<ProfileEntry> bearing, double share) {
    private static final int MOST_BEARING = 12;
    private static final int MOST_FOR_SELF = 40;
    private static final int LEAVES_COMPARED = 4;
    private static final double FOR_SELF = 0.95;
    private static final double FOR_ADVICE = 0.9;
    private static final double FOR_QUESTION = 0.3;
    private static final double FAIR_CHANCE = 0.4;
    private static final Set<Intent> BY_TIME = Set.of(Intent.PERIOD, Intent.AGENDA, Intent.OVERVIEW);
    private static final Set<Attribute> WHO = Set.of(Attribute.NAME, Attribute.JOB, Attribute.HOME);

    private record Scored(ProfileEntry entry, double score) {}

    /** What holds is read in the whole space, or a filter would bring back an old value. {@code wanted} then hides. */
    static ProfileChoice of(Scope scope, Scope wanted, Question question, Intent plan, Weights weights) {
        SpaceView state = scope.state();
        List<ProfileEntry> always = new ArrayList<>();
        List<Scored> scored = new ArrayList<>();
        Labels asked = question.labels();
        Scorer scorer = new Scorer(state, question, asked, weights);
        ProfileReader reader = new ProfileReader(scope);
        for (ProfileEntry entry : reader.candidates()) {
            if (entry.kind() != Profile.Kind.INSTRUCTION
                    && entry.versions().stream().noneMatch(wanted::contains)) {
                continue;
            }
            if (entry.pinned() || entry.labels().act() == Act.INSTRUCTION) {
                always.add(entry);
            } else {
                scored.add(new Scored(entry, scorer.score(entry)));
            }
        }
        boolean advice = asked.ofAny(act -> act == Act.ADVICE || act == Act.WISH) >= 0.3;
        // What happened or is coming is in the memories, with its date.
        boolean recollects = asked.of(Act.ASK_PAST) >= 0.5 || (!advice && !scorer.aboutSelf && BY_TIME.contains(plan));
        boolean wantsNone = recollects || question.isGreeting();
        return new ProfileChoice(
                always.stream().filter(reader::stands).toList(),
                scored.stream()
                        .filter(found -> !wantsNone && found.score() >= weights.of(Weight.ENTRY_BEARS))
                        .sorted(Comparator.comparingDouble(found -> -found.score()))
                        .map(Scored::entry)
                        .filter(reader::stands)
                        .limit(scorer.aboutSelf ? MOST_FOR_SELF : MOST_BEARING)
                        .toList(),
                scorer.aboutSelf ? FOR_SELF : advice ? FOR_ADVICE : FOR_QUESTION);
    }

    private static final class Scorer {

        private final Labels asked;
        private final Weights weights;
        private final Probe probe;
        private final Likeness likeness;
        private final Set<String> terms;
        private final boolean aboutSelf;

        Scorer(SpaceView state, Question question, Labels asked, Weights weights) {

            this.asked = asked;
            this.weights = weights;
            probe = state.topics().probe(question.vector());
            likeness = new Likeness(state);
            terms = question.terms().stream().filter(term -> !Filler.is(term)).collect(Collectors.toSet());
            aboutSelf = asked.of(Act.ASK_SELF) >= 0.5;
        }

        double score(ProfileEntry entry) {
            double cosine = 0;
            for (int i = 0; i < Math.min(LEAVES_COMPARED, entry.last().leaves); i++) {
                cosine = Math.max(cosine, likeness.of(probe.cosine(entry.last().slot + i)));
            }
            double topic = 0;
            for (Topic own : entry.labels().topics()) {
                topic = Math.max(topic, asked.of(own));
            }
            double attribute = 0;
            for (Attribute own : entry.labels().attributes()) {
                attribute = Math.max(attribute, entry.keys().contains(own.key()) ? asked.of(own) : 0);
            }
            boolean sharesTerm = Terms.of(entry.text()).stream().anyMatch(terms::contains);
            // A constraint bears on whatever may well be of its subject, however unlike the two are.
            double ofTopic = entry.kind() == Profile.Kind.CONSTRAINT
                    ? weights.of(Weight.CONSTRAINT_TOPIC) * (topic >= FAIR_CHANCE ? 1 : topic)
                    : weights.of(Weight.ENTRY_TOPIC) * topic;
            return cosine
                    + ofTopic
                    + weights.of(Weight.ENTRY_KEY) * attribute
                    + (sharesTerm ? weights.of(Weight.ENTRY_TERM) : 0)
                    + (aboutSelf ? importance(entry) : 0);
        }

        /** "What do you know about me?" resembles nothing. With a subject, as in "my pets", that comes first. */
        private double importance(ProfileEntry entry) {
            double importance = switch (entry.kind()) {
                case CONSTRAINT -> 1.1 * entry.labels().confidence();
                case IDENTITY -> entry.keys().isEmpty() ? 0.4 : 0.8;
                case RELATION -> entry.keys().isEmpty() ? 0.6 : 0.9;
                case PREFERENCE, INSTRUCTION -> 0.5;
            };
            if (entry.labels().attributes().stream()
                    .anyMatch(own -> WHO.contains(own) && entry.keys().contains(own.key()))) {
                importance = 1.2;
            }
            Set<Topic> subjects = asked.topics(0.5);
            if (subjects.isEmpty()) {
                return importance;
            }
            boolean ofPeople = subjects.contains(Topic.FAMILY) || subjects.contains(Topic.PETS);
            boolean person =
                    entry.kind() == Profile.Kind.RELATION || entry.keys().contains(Attribute.MANAGER.key());
            return ofPeople && person ? importance : 0;
        }
    }
}
