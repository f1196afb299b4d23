package dev.larch.internal.classify;

import dev.larch.internal.entry.Leaf;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the statements in one memory's text. */
public final class TurnReader {
    /** The probability from which a statement has a topic. */
    public static final double TOPIC = 0.3;

    private static final double PERSONAL = 0.5;
    private static final double SURE = 0.7;
    private static final double VERY_SURE = 0.85;
    private static final double BY_WORDING = 0.2;
    private static final double PLANS = 0.45;
    private static final double INSTRUCTS = 0.7;
    private static final double PERSONAL_CLAUSE = 0.75;
    private static final double ATTRIBUTE = 0.4;
    private static final double FAINT_ATTRIBUTE = 0.1;

    /** A longer turn that gives orders is a brief for one task, or somebody else's text. */
    private static final int LONGEST_INSTRUCTING_TURN = 500;

    /** A statement takes in the sentence after it, such as an exception, up to this length. */
    private static final int LONGEST_JOINED = 130;

    private static final Pattern CLAUSE_END = Pattern.compile("[,;] | [-–—] | so ");
    private static final Pattern QUESTION = Pattern.compile("(?:[?？؟]|[吗呢][。.]?)\\s{0,9}$");

    private final Classifier classifier;
    private final String text;
    private final List<Leaf> leaves;
    private final List<Statement> statements = new ArrayList<>();
    private boolean asserts;
    private int votedLeaf = -1;
    private float @Nullable [] vote;

    public TurnReader(Classifier classifier, String text, List<Leaf> leaves) {
        this.classifier = classifier;
        this.text = text;
        this.leaves = leaves;
        List<Span> sentences = OwnWords.of(text, classifier);
        asserts = sentences.isEmpty();
        for (Span sentence : sentences) {
            Labels labels = labels(sentence);
            if (labels.english() && labels.of(Act.QUOTATION) >= 0.5) {
                if (text.substring(sentence.end()).isBlank()) {
                    // With nothing after it, "Translate that" is about what came before.
                    statements.clear();
                }
                break;
            }
            read(sentence, labels);
        }
    }

    public List<Statement> statements() {
        return List.copyOf(statements);
    }

    /** Whether it says that something is so, which a later turn could contradict. A question or an event does not. */
    public boolean asserts() {
        return asserts;
    }

    private void read(Span span, Labels labels) {
        boolean question = QUESTION.matcher(span.of(text)).find();
        if (!labels.english()) {
            asserts |= !question;
            return;
        }
        asserts |= !question && labels.ofAny(TurnReader::passes) < 0.6;
        Statement statement = statement(span, labels, PERSONAL);
        if (statement != null && (!question || statement.act() == Act.INSTRUCTION)) {
            add(statement);
        } else if (question || labels.act().asks()) {
            readFirstClause(span);
        } else if (!statements.isEmpty() && labels.act() != Act.CHAT && labels.act() != Act.EVENT) {
            extendLast(span);
        }
    }

    private static boolean passes(Act act) {
        return act.asks() || act == Act.CHAT || act == Act.EVENT || act == Act.WISH;
    }

    /** "I'm vegan, what can I cook?" */
    private void readFirstClause(Span sentence) {
        Matcher end = CLAUSE_END.matcher(text).region(sentence.start(), sentence.end());
        if (end.find() && end.start() > sentence.start()) {
            Span clause = new Span(sentence.start(), end.start());
            Statement statement = statement(clause, labels(clause), PERSONAL_CLAUSE);
            if (statement != null && statement.act() != Act.INSTRUCTION) {
                add(statement);
            }
        }
    }

    private @Nullable Statement statement(Span span, Labels labels, double least) {
        Set<Topic> topics = labels.topics(TOPIC);
        float personal = labels.ofAny(Act::isPersonal);
        if (personal >= least) {
            Act act = labels.likeliest(Act::isPersonal);
            Set<Attribute> attributes = labels.attributes(ATTRIBUTE);
            if (attributes.isEmpty() && labels.phase() != Phase.STATE && topics.isEmpty()) {
                // A change of nothing in particular, as in "I have left Acme", is of the likeliest thing.
                labels.attributes(FAINT_ATTRIBUTE).stream()
                        .max(Comparator.comparingDouble(labels::of))
                        .ifPresent(attributes::add);
            }
            attributes.removeIf(attribute -> attribute.isInstruction() != (act == Act.INSTRUCTION));
            Statement statement = new Statement(span, act, labels.phase(), attributes, topics, personal);
            return isCredible(statement, labels) ? statement : null;
        }
        Act act = labels.act();
        if ((act != Act.PLAN && act != Act.CANCELLATION) || labels.of(act) < PLANS) {
            return null;
        }
        Phase phase = act == Act.PLAN ? Phase.STATE : labels.phase() == Phase.START ? Phase.START : Phase.END;
        return new Statement(span, act, phase, Set.of(), topics, labels.of(act));
    }

    /** The turn's vector speaks for all of its sentences, so each must also stand on its own words. */
    private boolean isCredible(Statement statement, Labels labels) {
        String sentence = statement.span().of(text);
        List<Word> words = Terms.words(sentence);
        if (Filler.substance(words) == 0 || classifier.labels(sentence).ofAny(Act::isPersonal) < BY_WORDING) {
            return false;
        }
        if (statement.act() == Act.INSTRUCTION) {
            return labels.of(Act.INSTRUCTION) >= INSTRUCTS
                    && text.length() <= LONGEST_INSTRUCTING_TURN
                    && !OwnWords.quotesPhrase(sentence);
        }
        boolean ofSelf = Trait.FIRST_PERSON.in(Trait.of(sentence, words));
        boolean tracked = !statement.attributes().isEmpty();
        double least = ofSelf ? tracked ? PERSONAL : SURE : tracked ? SURE : VERY_SURE;
        return statement.confidence() >= least && (ofSelf || text.length() <= LONGEST_INSTRUCTING_TURN);
    }

    /** "We got the keys! It is 4 Mill Lane." is one statement. */
    private void add(Statement next) {
        Statement last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
        boolean goesOn = last != null
                && last.act() == next.act()
                && last.act() != Act.INSTRUCTION
                && !last.attributes().isEmpty()
                && last.attributes().containsAll(next.attributes());
        if (!goesOn || !extendLast(next.span())) {
            statements.add(next);
        }
    }

    private boolean extendLast(Span next) {
        Statement last = statements.get(statements.size() - 1);
        boolean fits = last.act() != Act.INSTRUCTION
                && next.end() - last.span().start() <= LONGEST_JOINED
                && text.substring(last.span().end(), next.start()).equals(" ");
        if (fits) {
            statements.set(statements.size() - 1, last.over(new Span(last.span().start(), next.end())));
        }
        return fits;
    }

    /** The vector is that of the piece in which the sentence starts. */
    private Labels labels(Span sentence) {
        int leaf = 0;
        int end = leaves.get(0).length();
        while (end <= sentence.start() && leaf + 1 < leaves.size()) {
            end += leaves.get(++leaf).length();
        }
        if (leaf != votedLeaf) {
            votedLeaf = leaf;
            vote = classifier.vote(leaves.get(leaf).vector());
        }
        double share =
                (double) (sentence.end() - sentence.start()) / leaves.get(leaf).length();
        return classifier.labels(sentence.of(text), vote, share);
    }
}
