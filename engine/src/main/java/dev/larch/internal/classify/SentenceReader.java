package dev.larch.internal.classify;

import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether one sentence of a turn is a statement. People say a lasting thing in passing, so each clause is read
 * too: the rest of a long sentence would outvote it.
 *
 * @param labelling labels a part of the text by its wording and the turn's vector
 */
record SentenceReader(String text, Function<Span, Labels> labelling) {
    private static final double PERSONAL = 0.5;
    private static final double LIKELY = 0.62;
    private static final double SURE = 0.7;
    private static final double VERY_SURE = 0.85;
    private static final double BY_WORDING = 0.2;
    private static final double PLANS = 0.45;
    private static final double INSTRUCTS = 0.52;
    private static final double HEDGED = 0.4;
    private static final double ATTRIBUTE = 0.4;
    private static final double STATED = 0.5;
    private static final double FAINT = 0.1;
    private static final int FEWEST_TERMS = 3;

    /** A longer turn that gives orders is a brief for one task, or somebody else's text. */
    private static final int LONGEST_INSTRUCTING_TURN = 500;

    private static final int LONGEST_INSTRUCTION = 250;

    @Nullable
    Statement read(Span sentence, Labels labels, boolean question) {
        if (OwnWords.quotesPhrase(sentence.of(text))) {
            return null;
        }
        Set<Topic> topics = labels.topics(TurnReader.TOPIC);
        if (instructs(sentence, labels) && (!question || Clauses.saysAlways(sentence.of(text)))) {
            Set<Attribute> attributes = labels.attributes(ATTRIBUTE);
            attributes.removeIf(attribute -> !attribute.isInstruction());
            return new Statement(
                    sentence, Act.INSTRUCTION, labels.phase(), attributes, topics, labels.of(Act.INSTRUCTION));
        }
        List<Span> clauses = labels.of(Act.WISH) >= HEDGED ? List.of() : Clauses.of(text, sentence);
        if (question || labels.act().asks()) {
            // "I'm vegan, what can I cook?"
            return clauses.isEmpty() ? null : clause(clauses.get(0));
        }
        boolean ofOther = Clauses.isAboutOther((clauses.isEmpty() ? sentence : clauses.get(0)).of(text));
        Statement change = labels.act() == Act.CANCELLATION ? plan(sentence, labels) : null;
        List<Statement> readings = new ArrayList<>();
        Optional.ofNullable(personal(sentence, labels, ofOther, false)).ifPresent(readings::add);
        for (Span clause : change == null ? clauses : List.<Span>of()) {
            // A clause with no subject of its own has the sentence's.
            if (!ofOther || Clauses.namesSelf(clause.of(text))) {
                Optional.ofNullable(clause(clause)).ifPresent(readings::add);
            }
        }
        if (change == null && labels.of(Act.WISH) < HEDGED && Clauses.namesSuperior(sentence.of(text))) {
            readings.add(new Statement(
                    sentence, Act.RELATION, Phase.STATE, Set.of(Attribute.MANAGER), Set.of(Topic.WORK), (float) SURE));
        }
        if (!readings.isEmpty()) {
            return merge(sentence, readings, topics);
        }
        return Stream.concat(Stream.of(sentence), clauses.stream().limit(1))
                .map(span -> plan(sentence, span.equals(sentence) ? labels : labelling.apply(span)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The turn's vector speaks for all of its sentences, so each must also stand on its own words. */
    private boolean instructs(Span span, Labels labels) {
        String sentence = span.of(text);
        return labels.of(Act.INSTRUCTION) >= (Clauses.saysFromNowOn(sentence) ? FAINT / 2 : INSTRUCTS)
                && text.length() <= LONGEST_INSTRUCTING_TURN
                && labels.byWording().of(Act.INSTRUCTION) >= FAINT
                && sentence.length() <= LONGEST_INSTRUCTION
                && !Clauses.narrates(sentence)
                && !Terms.of(sentence).isEmpty();
    }

    private @Nullable Statement clause(Span clause) {
        return personal(clause, labelling.apply(clause), Clauses.isAboutOther(clause.of(text)), true);
    }

    /** A {@code part} of a sentence is one more chance to be wrong, and must be surer. */
    private @Nullable Statement personal(Span span, Labels labels, boolean ofOther, boolean part) {
        String words = span.of(text);
        boolean possible = labels.ofAny(SentenceReader::describes) >= PERSONAL
                || !labels.attributes(2 * FAINT).isEmpty();
        if (!possible || !labels.english()) {
            return null;
        }
        Labels wording = labels.byWording();
        Set<Attribute> attributes = attributes(words, labels, wording, ofOther);
        Act act = labels.likeliest(SentenceReader::describes);
        attributes.removeIf(attribute -> !attribute.fits(act));
        // "Picked up the new car" reads like any event but for its attribute.
        double tracked = attributes.stream().mapToDouble(labels::of).max().orElse(0);
        double confidence =
                labels.ofAny(SentenceReader::describes) + tracked * labels.ofAny(SentenceReader::mayDescribe);

        boolean ofSelf = speaksOfSelf(words);
        double least = ofSelf ? attributes.isEmpty() ? LIKELY : PERSONAL : attributes.isEmpty() ? VERY_SURE : SURE;
        // Anything in the first person looks a little like an identity.
        boolean vague = act == Act.IDENTITY && attributes.isEmpty() && labels.phase() != Phase.END;
        if ((vague && (part || Math.min(confidence, wording.ofAny(Act::isPersonal)) < VERY_SURE))
                || confidence < Math.max(least, part ? attributes.isEmpty() ? VERY_SURE : SURE : 0)
                || (!ofSelf && text.length() > LONGEST_INSTRUCTING_TURN)
                || Filler.substance(Terms.words(words)) < (ofSelf || !attributes.isEmpty() ? 1 : FEWEST_TERMS)
                || (wording.ofAny(Act::isPersonal) < BY_WORDING
                        && attributes.stream().noneMatch(one -> wording.of(one) >= BY_WORDING))) {
            return null;
        }
        return new Statement(
                span,
                act == Act.IDENTITY && ofOther ? Act.RELATION : act,
                labels.phase(),
                attributes,
                labels.topics(TurnReader.TOPIC),
                (float) confidence);
    }

    private static boolean describes(Act act) {
        return act.isPersonal() && act != Act.INSTRUCTION;
    }

    private static boolean mayDescribe(Act act) {
        return act == Act.EVENT || act == Act.CHAT || act == Act.PLAN;
    }

    private static boolean speaksOfSelf(String words) {
        return Trait.FIRST_PERSON.in(Trait.of(words, List.of()));
    }

    private static Set<Attribute> attributes(String words, Labels labels, Labels wording, boolean ofOther) {
        Set<Topic> topics = labels.topics(TurnReader.TOPIC);
        // With no word of a change to back it, a wrong attribute would replace a right one on its own evidence.
        Set<Attribute> attributes = labels.attributes(labels.phase() == Phase.STATE ? STATED : ATTRIBUTE);
        labels.attributes(2 * FAINT).stream()
                .filter(attribute -> wording.of(attribute) >= VERY_SURE)
                .forEach(attributes::add);
        if (attributes.isEmpty()
                && labels.phase() != Phase.STATE
                && topics.size() <= 1
                && labels.ofAny(Act::isPersonal) >= SURE) {
            // What has changed is the likeliest thing, where the words hardly say, as in "I have left Acme".
            labels.attributes(FAINT).stream()
                    .max(Comparator.comparingDouble(labels::of))
                    .filter(likeliest -> likeliest.fits(topics))
                    .ifPresent(attributes::add);
        }
        attributes.removeIf(attribute -> attribute.isInstruction()
                || wording.of(attribute) < FAINT
                || (!topics.isEmpty() && !attribute.fits(labels.topics(FAINT)))
                || (ofOther && !attribute.isPerson())
                || !attribute.mayBeIn(words));
        return attributes;
    }

    /** The reading of the whole, or else the surest, says what the sentence is.  */
    private static Statement merge(Span sentence, List<Statement> readings, Set<Topic> ofSentence) {
        Statement best = readings.get(0).span().equals(sentence)
                ? readings.get(0)
                : readings.stream()
                        .max(Comparator.comparingDouble(Statement::confidence))
                        .orElseThrow();
        Statement whole = new Statement(sentence, best.act(), best.phase(), Set.of(), ofSentence, best.confidence());
        return readings.stream()
                .filter(reading -> reading.attributes().stream().allMatch(attribute -> attribute.fits(best.act())))
                .reduce(whole, Statement::with);
    }

    private static @Nullable Statement plan(Span span, Labels labels) {
        Act act = labels.act();
        if ((act != Act.PLAN && act != Act.CANCELLATION) || labels.of(act) < PLANS) {
            return null;
        }
        Phase phase = act == Act.PLAN ? Phase.STATE : labels.phase() == Phase.START ? Phase.START : Phase.END;
        return new Statement(span, act, phase, Set.of(), labels.topics(TurnReader.TOPIC), labels.of(act));
    }
}
