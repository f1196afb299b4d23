package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Kernels;
import java.util.Arrays;

/**
 * The mean of all leaves, in fixed point so that a removal undoes an insert exactly. The root's centroid will not do,
 * because it weighs a leaf by the length of its code.
 */
final class Mean {
    private static final float ONE = 1 << 26;

    final long[] sum;

    Mean(int dimensions) {
        sum = new long[dimensions];
    }

    void add(int[] code, int sign, int[] wide) {
        Arrays.fill(wide, 0);
        Kernels.BEST.add(code, sign * Math.round(Codes.scale(code) * ONE), wide);
        for (int i = 0; i < sum.length; i++) {
            sum[i] += wide[i];
        }
    }

    float[] over(int leaves) {
        float[] mean = new float[sum.length];
        float factor = 1 / (ONE * Math.max(1, leaves));
        for (int i = 0; i < mean.length; i++) {
            mean[i] = sum[i] * factor;
        }
        return mean;
    }
}
