package dev.larch.internal.classify;

import dev.larch.internal.text.Span;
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
}
