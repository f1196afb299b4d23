package dev.larch;

/**
 * Decides whether a question is worth a recall, as in SEAKR. The framework integrations ask it first, and recall if it
 * throws. {@link LanguageModel#gate()} makes one of a model.
 */
@FunctionalInterface
public interface Gate {
    /** Whether memories may help to answer. */
    boolean needsRecall(String question);
}
