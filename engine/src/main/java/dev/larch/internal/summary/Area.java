package dev.larch.internal.summary;

import dev.larch.internal.classify.Topic;
import dev.larch.internal.state.Areas;
import dev.larch.internal.state.SpaceView;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Locale;

/**
 * The area of life that a topic's leaves share, such as work.
 *
 * @param index its place in {@link Areas#ALL}, or -1 for none
 */
public record Area(int index) {
    static final Area NONE = new Area(-1);

    /** A wrong name is worse than none, so the leaves must agree this well. */
    private static final double SHARED = 1 / 3.0;

    private static final int FEWEST_LEAVES = 4;

    /** A turn with so many telling terms has a full vote. */
    private static final double TELLING = 6;

    private static final double REPLY = 0.4;

    static Area of(SpaceView state, IntList leaves, Readings readings) {
        if (leaves.size() < FEWEST_LEAVES) {
            return NONE;
        }
        double[] votes = new double[Areas.ALL.size()];
        double all = 0;
        for (int leaf : leaves) {
            double vote = Math.min(1, state.terms().substance(leaf) / TELLING)
                    * (state.catalog().of(leaf).isReply() ? REPLY : 1);
            float[] areas = readings.areas(state, leaf);
            for (int i = 0; i < votes.length; i++) {
                votes[i] += vote * areas[i];
            }
            all += vote;
        }
        int best = 0;
        for (int i = 1; i < votes.length; i++) {
            best = votes[i] > votes[best] ? i : best;
        }
        return votes[best] > SHARED * all ? new Area(best) : NONE;
    }

    /** From 0 to 1, how far a text with these {@link Areas} belongs here. */
    public double in(float[] areas) {
        return index < 0 ? 0 : areas[index];
    }

    /** Empty for none. */
    public String name() {
        if (index < 0) {
            return "";
        }
        Topic area = Areas.ALL.get(index);
        return switch (area) {
            case HOUSEHOLD -> "Home";
            case FAMILY -> "Family and friends";
            case TECH -> "Technology";
            case SCREEN -> "Film and TV";
            case CRAFTS -> "Arts and crafts";
            default -> area.name().charAt(0) + area.name().substring(1).toLowerCase(Locale.ROOT);
        };
    }
}
