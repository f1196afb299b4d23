package dev.larch.internal.classify;

import dev.larch.internal.text.Span;
import java.util.HashSet;
import java.util.Set;

/**
 * A part of a turn in which its speaker says something lasting about themselves, or makes or changes a plan.
 *
 * @param confidence the probability that it is such a part
 */
public record Statement(
        Span span, Act act, Phase phase, Set<Attribute> attributes, Set<Topic> topics, float confidence) {
    public Statement {
        attributes = Set.copyOf(attributes);
        topics = Set.copyOf(topics);
    }

    /** Whether it reports a change that no attribute tracks, such as a trip called off or a habit given up. */
    public boolean isOtherChange() {
        return attributes.isEmpty() && act != Act.INSTRUCTION && act != Act.PLAN && phase != Phase.STATE;
    }

    Statement over(Span other) {
        return new Statement(other, act, phase, attributes, topics, confidence);
    }

    /** This statement with what another reading of its words adds. A start outweighs an end. */
    Statement with(Statement other) {
        Set<Attribute> allAttributes = new HashSet<>(attributes);
        allAttributes.addAll(other.attributes);
        Set<Topic> allTopics = new HashSet<>(topics);
        allTopics.addAll(other.topics);
        boolean changes = !other.attributes.isEmpty() && other.phase != Phase.STATE && phase != Phase.START;
        return new Statement(span, act, changes ? other.phase : phase, allAttributes, allTopics, confidence);
    }
}
