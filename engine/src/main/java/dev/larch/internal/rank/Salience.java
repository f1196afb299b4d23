package dev.larch.internal.rank;

import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Trait;

/** How likely a memory is to be the answer to anything, in log-odds. */
final class Salience {
    private static final double SUBSTANCE = 0.5;
    private static final int ENOUGH_TERMS = 20;
    private static final double FIRST_PERSON = 0.4;
    private static final double NAMES = 0.7;
    private static final double DATED = 0.3;
    private static final double ENDS_ASKING = -0.5;

    /** Someone chose to store a fact, so it counts as much as a turn that tells something. */
    private static final double FACT = 2;

    /** A turn that runs to pages has a chance to match with each piece, and is mostly a model's general advice. */
    private static final double PIECES = -2;

    private static final int MANY_PIECES = 6;

    private Salience() {}

    /** The coverage is how much of the question's wording it has. Chance does not explain nearly all of it. */
    static double of(Candidate candidate, ReadOnlyTermIndex index, double coverage) {
        if (!candidate.turn) {
            return FACT;
        }
        double length = Math.log(Math.min(candidate.pieces, MANY_PIECES)) * Math.min(1, 4 * (1 - coverage));
        int leaf = candidate.leaf;
        return SUBSTANCE * Math.log(1 + Math.min(index.substance(leaf), ENOUGH_TERMS))
                + (index.has(leaf, Trait.FIRST_PERSON) ? FIRST_PERSON : 0)
                + (index.has(leaf, Trait.NAMES) ? NAMES : 0)
                + (index.has(leaf, Trait.DATED) ? DATED : 0)
                + (index.has(leaf, Trait.ENDS_ASKING) ? ENDS_ASKING : 0)
                + PIECES * length;
    }
}
