package dev.larch.internal.classify;

import dev.larch.internal.entry.Leaf;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the statements in one memory's text, each with as much of its neighbours as it needs to be understood. */
public final class TurnReader {
    /** The probability from which a statement has a topic. */
    public static final double TOPIC = 0.3;

    /** A statement takes in the sentence before or after it, such as an exception, up to this length. */
    private static final int LONGEST_JOINED = 140;

    private static final int TERMS_OF_A_FACT = 4;

    private static final Pattern QUESTION = Pattern.compile("(?:[?？؟]|[吗呢][。.]?)\\s{0,9}$");

    private final Classifier classifier;
    private final String text;
    private final List<Leaf> leaves;
    private final SentenceReader reader;
    private final List<Statement> statements = new ArrayList<>();
    private boolean asserts;
    private @Nullable Span previous;
    private int votedLeaf = -1;
    private float @Nullable [] vote;

    public TurnReader(Classifier classifier, String text, List<Leaf> leaves) {
        this.classifier = classifier;
        this.text = text;
        this.leaves = leaves;
        reader = new SentenceReader(text, this::labels);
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
        return statements.stream().map(this::withAmount).toList();
    }

    /** Whether it says that something is so, which a later turn could contradict. A question or an event does not. */
    public boolean asserts() {
        return asserts;
    }

    private void read(Span span, Labels labels) {
        boolean question = QUESTION.matcher(span.of(text)).find() || Clauses.asks(span.of(text));
        if (!labels.english()) {
            asserts |= !question;
            return;
        }
        asserts |= !question && (labels.ofAny(TurnReader::passes) < 0.6 || isUnfamiliarFact(span.of(text), labels));
        Statement statement = reader.read(span, labels, question);
        boolean asks = question || labels.act().asks();
        boolean pointsBack = Clauses.pointsBack(span.of(text));
        if (statement != null) {
            add(statement, pointsBack);
        } else if (!asks && !statements.isEmpty() && (pointsBack || !passes(labels.act()))) {
            join(span, null);
        } else if (!asks) {
            // "Acme rang. Starting in May." says nothing in either half.
            Span both = withPrevious(span);
            Statement joint = both == null ? null : reader.read(both, labels(both), false);
            if (joint != null
                    && joint.act() != Act.INSTRUCTION
                    && (!joint.act().isPersonal() || !joint.attributes().isEmpty())) {
                statements.add(joint);
            }
        }
        previous = asks ? null : span;
    }

    /** What the classifier cannot place it takes for chat, but chat seldom says much without its speaker in it. */
    private static boolean isUnfamiliarFact(String sentence, Labels labels) {
        return labels.act() == Act.CHAT
                && !Clauses.namesSelf(sentence)
                && Filler.substance(Terms.words(sentence)) >= TERMS_OF_A_FACT;
    }

    private static boolean passes(Act act) {
        return act.asks() || act == Act.CHAT || act == Act.EVENT || act == Act.WISH;
    }

    /** "We got the keys! It is 4 Mill Lane." is one statement, and "She is my boss." needs the sentence before it. */
    private void add(Statement next, boolean pointsBack) {
        Statement last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
        if (last != null && goesOn(last, next, pointsBack) && join(next.span(), next)) {
            return;
        }
        Span both = pointsBack && next.act() != Act.INSTRUCTION ? withPrevious(next.span()) : null;
        statements.add(both == null ? next : next.over(both));
    }

    private static boolean goesOn(Statement last, Statement next, boolean pointsBack) {
        if (!last.act().isPersonal() || !next.act().isPersonal()) {
            return false;
        }
        if (next.attributes().isEmpty()) {
            boolean same = last.act() == next.act();
            return pointsBack
                    ? same || next.act() != Act.CONSTRAINT
                    : same && !last.attributes().isEmpty();
        }
        return last.attributes().isEmpty()
                ? last.act() == Act.IDENTITY && next.act() == Act.IDENTITY
                : !Collections.disjoint(last.attributes(), next.attributes());
    }

    /** The sentence with the one before it, if that is short and in no statement. */
    private @Nullable Span withPrevious(Span sentence) {
        boolean free = previous != null
                && fits(previous, sentence)
                && (statements.isEmpty()
                        || statements.get(statements.size() - 1).span().end() <= previous.start());
        return free && previous != null ? new Span(previous.start(), sentence.end()) : null;
    }

    /** An instruction takes in nothing but another, or a stray sentence would be obeyed. */
    private boolean join(Span span, @Nullable Statement next) {
        Statement last = statements.get(statements.size() - 1);
        boolean joins = fits(last.span(), span)
                && (last.act() == Act.INSTRUCTION) == (next != null && next.act() == Act.INSTRUCTION);
        if (joins) {
            Statement longer = last.over(new Span(last.span().start(), span.end()));
            statements.set(statements.size() - 1, next == null ? longer : longer.with(next));
        }
        return joins;
    }

    private boolean fits(Span first, Span second) {
        return second.end() - first.start() <= LONGEST_JOINED
                && text.substring(first.end(), second.start()).equals(" ");
    }

    /** A sum of money in the news of a job is what it pays. */
    private Statement withAmount(Statement statement) {
        if (statement.phase() != Phase.START
                || !statement.attributes().contains(Attribute.JOB)
                || !Attribute.PAY.mayBeIn(statement.span().of(text))) {
            return statement;
        }
        Set<Attribute> attributes = EnumSet.of(Attribute.PAY);
        attributes.addAll(statement.attributes());
        return new Statement(
                statement.span(), statement.act(), Phase.START, attributes, statement.topics(), statement.confidence());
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
