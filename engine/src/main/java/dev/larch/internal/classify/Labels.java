package dev.larch.internal.classify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The probability of each label for one sentence. Acts add up to one, and so do phases; the others stand alone. */
@SuppressWarnings("EnumOrdinal") // The weights are stored in this order, with a hash of it.
public final class Labels {
    private static final List<Act> ACTS = List.of(Act.values());
    private static final List<Phase> PHASES = List.of(Phase.values());
    private static final List<Attribute> ATTRIBUTES = List.of(Attribute.values());
    private static final List<Topic> TOPICS = List.of(Topic.values());

    /** Where the phases start among a model's outputs, after the acts. */
    public static final int FIRST_PHASE = ACTS.size();

    public static final int FIRST_ATTRIBUTE = FIRST_PHASE + PHASES.size();
    public static final int FIRST_TOPIC = FIRST_ATTRIBUTE + ATTRIBUTES.size();

    /** The names of a model's outputs, in order. */
    public static final List<String> NAMES = names();

    /** Probabilities up to the first attribute. The rest stay logits, since few of them are ever asked for. */
    private final float[] values;

    private final float @Nullable [] ofWording;
    private final boolean english;

    /** Takes over the logits. {@code ofWording} are those before a vector had its vote, if one had. */
    Labels(float[] logits, float @Nullable [] ofWording, boolean english) {
        softmax(logits, 0, FIRST_PHASE);
        softmax(logits, FIRST_PHASE, FIRST_ATTRIBUTE);
        this.values = logits;
        this.ofWording = ofWording;
        this.english = english;
    }

    /** What the sentence's own words say, without the vector of the whole turn. */
    public Labels byWording() {
        return ofWording == null ? this : new Labels(ofWording.clone(), null, english);
    }

    private static List<String> names() {
        List<String> names = new ArrayList<>();
        for (List<? extends Enum<?>> labels : List.of(ACTS, PHASES, ATTRIBUTES, TOPICS)) {
            labels.forEach(label -> names.add(label.name()));
        }
        return Collections.unmodifiableList(names);
    }

    /** Turns logits into probabilities, in place. */
    public static float[] toProbabilities(float[] logits) {
        softmax(logits, 0, FIRST_PHASE);
        softmax(logits, FIRST_PHASE, FIRST_ATTRIBUTE);
        for (int i = FIRST_ATTRIBUTE; i < logits.length; i++) {
            logits[i] = logistic(logits[i]);
        }
        return logits;
    }

    private static float logistic(float logit) {
        return (float) (1 / (1 + StrictMath.exp(-logit)));
    }

    private static double logit(double probability) {
        return StrictMath.log(probability / (1 - probability));
    }

    private static void softmax(float[] values, int from, int to) {
        float sum = 0;
        for (int i = from; i < to; i++) {
            values[i] = (float) StrictMath.exp(Math.min(values[i], 60));
            sum += values[i];
        }
        for (int i = from; i < to; i++) {
            values[i] /= sum;
        }
    }

    /** Whether the classifier knows enough of the sentence's words for its labels to mean anything. */
    public boolean english() {
        return english;
    }

    public float of(Act act) {
        return values[act.ordinal()];
    }

    public float of(Phase phase) {
        return values[FIRST_PHASE + phase.ordinal()];
    }

    public float of(Attribute attribute) {
        return logistic(values[FIRST_ATTRIBUTE + attribute.ordinal()]);
    }

    public float of(Topic topic) {
        return logistic(values[FIRST_TOPIC + topic.ordinal()]);
    }

    /** The probability that the act is one of these. */
    public float ofAny(Predicate<Act> acts) {
        float sum = 0;
        for (Act act : ACTS) {
            sum += acts.test(act) ? of(act) : 0;
        }
        return sum;
    }

    /** The likeliest act. */
    public Act act() {
        return likeliest(act -> true);
    }

    /** The likeliest of these acts. */
    public Act likeliest(Predicate<Act> acts) {
        Act best = Act.CHAT;
        float highest = -1;
        for (Act act : ACTS) {
            if (acts.test(act) && of(act) > highest) {
                best = act;
                highest = of(act);
            }
        }
        return best;
    }

    /** A change, if that is likelier than none. */
    public Phase phase() {
        return of(Phase.STATE) >= 0.5 ? Phase.STATE : of(Phase.START) >= of(Phase.END) ? Phase.START : Phase.END;
    }

    /** The attributes with at least this probability. */
    public Set<Attribute> attributes(double least) {
        Set<Attribute> found = EnumSet.noneOf(Attribute.class);
        double logit = logit(least);
        for (Attribute attribute : ATTRIBUTES) {
            if (values[FIRST_ATTRIBUTE + attribute.ordinal()] >= logit) {
                found.add(attribute);
            }
        }
        return found;
    }

    /** The topics with at least this probability. */
    public Set<Topic> topics(double least) {
        Set<Topic> found = EnumSet.noneOf(Topic.class);
        double logit = logit(least);
        for (Topic topic : TOPICS) {
            if (values[FIRST_TOPIC + topic.ordinal()] >= logit) {
                found.add(topic);
            }
        }
        return found;
    }
}
