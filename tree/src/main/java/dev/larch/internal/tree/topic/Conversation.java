package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;

/** What a topic tree is told about its leaves besides their vectors. By default each stands alone. */
public interface Conversation {
    Conversation NONE = new Conversation() {};

    /** Whether somebody said it to somebody. */
    default boolean isTurn(int leaf) {
        return false;
    }

    /** Who said it. A speaker's name and manner are in all their vectors, and say nothing of the subject. */
    default String speaker(int leaf) {
        return "";
    }

    /** The leaf that it follows, or {@link Hierarchy#NONE}. */
    default int previous(int leaf) {
        return Hierarchy.NONE;
    }

    default int next(int leaf) {
        return Hierarchy.NONE;
    }

    /** How much it says by itself, above 0 and up to 1. */
    default double substance(int leaf) {
        return 1;
    }

    /** From 0 to 1, how surely it goes on from the leaf before it, whatever their vectors: an answer does. */
    default double bond(int previous, int leaf) {
        return 0;
    }

    /** Its telling words as numbers, equal for equal words; a weighty one comes twice. Only a small tree asks. */
    default int[] words(int leaf) {
        return new int[0];
    }

    /** How far it touches each of a few broad areas, from 0 to 1. Only a small tree asks. */
    default float[] areas(int leaf) {
        return new float[0];
    }

    /** Whether it has no subject at all. */
    default boolean isSmallTalk(int leaf) {
        return false;
    }
}
