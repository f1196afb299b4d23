package dev.larch.onnx;

import java.util.Arrays;
import java.util.List;

/** How the rows of a text's tokens become one vector. They are in the order in which several are joined. */
enum Pooling {
    CLS("cls", "cls_token"),
    MAX("max", "max_tokens"),
    MEAN("mean", "mean_tokens"),
    MEAN_SQRT("mean_sqrt_len_tokens", "mean_sqrt_len_tokens"),
    WEIGHTED_MEAN("weightedmean", "weightedmean_tokens"),
    LAST("lasttoken", "lasttoken");

    private final String mode;
    private final String flag;

    Pooling(String mode, String flag) {
        this.mode = mode;
        this.flag = "pooling_mode_" + flag;
    }

    /** Reads sentence-transformers' configuration, which names its modes, or in older releases has a flag for each. */
    static List<Pooling> of(Settings config) {
        List<Pooling> modes = config.has("pooling_mode")
                ? config.list("pooling_mode", String.class).stream()
                        .map(name -> named(name, config))
                        .toList()
                : Arrays.stream(values())
                        .filter(pooling -> config.flag(pooling.flag, false))
                        .toList();
        return modes.isEmpty() ? List.of(MEAN) : modes;
    }

    private static Pooling named(String name, Settings config) {
        List<String> known =
                Arrays.stream(values()).map(pooling -> pooling.mode).toList();
        if (!known.contains(name)) {
            throw config.unsupported("the pooling \"" + name + "\"", String.join(", ", known));
        }
        return values()[known.indexOf(name)];
    }

    /** Pools the rows from the given one on. */
    float[] apply(float[][] rows, int from) {
        if (this == CLS || this == LAST) {
            return rows[this == CLS ? from : rows.length - 1].clone();
        }
        int count = rows.length - from;
        float[] pooled = this == MAX ? rows[from].clone() : new float[rows[0].length];
        for (int row = from; row < rows.length; row++) {
            float divisor = switch (this) {
                case MEAN_SQRT -> (float) Math.sqrt(count);
                case WEIGHTED_MEAN -> count * (from + 1 + rows.length) / 2f / (row + 1);
                default -> count;
            };
            for (int d = 0; d < pooled.length; d++) {
                pooled[d] = this == MAX ? Math.max(pooled[d], rows[row][d]) : pooled[d] + rows[row][d] / divisor;
            }
        }
        return pooled;
    }
}
