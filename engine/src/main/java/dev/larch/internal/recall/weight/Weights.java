package dev.larch.internal.recall.weight;

import dev.larch.Query;
import dev.larch.Signal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;

/** A value for each row and column of the table. Immutable. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every weight of every candidate.
public final class Weights {
    private static final Weight[] ROWS = Weight.values();

    public static final Weights TREE = fitted(Query.Mode.TREE);
    public static final Weights FLAT_HYBRID = fitted(Query.Mode.FLAT_HYBRID);

    private final double[][] columns;

    /** Takes over values by {@link Setting} and then by {@link Weight}. */
    public Weights(double[][] columns) {
        this.columns = columns;
    }

    /** The rows' starting values, with no corrections. */
    public static double[][] start() {
        double[][] columns = new double[Setting.values().length][ROWS.length];
        Arrays.setAll(columns[0], row -> ROWS[row].start);
        return columns;
    }

    /** The resource that the fit writes for a mode: a line for each row, with its name and a value for each column. */
    public static String fileName(Query.Mode mode) {
        return mode == Query.Mode.FLAT_HYBRID ? "flat-hybrid.tsv" : "tree.tsv";
    }

    private static Weights fitted(Query.Mode mode) {
        double[][] columns = start();
        try (InputStream in = Objects.requireNonNull(Weights.class.getResourceAsStream(fileName(mode)))) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
                String[] cells = line.split("\t", -1);
                for (int column = 1; column < cells.length && !line.startsWith("#"); column++) {
                    columns[column - 1][Weight.valueOf(cells[0]).ordinal()] = Double.parseDouble(cells[column]);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Weights(columns);
    }

    public static Weights of(Query.Mode mode) {
        return mode == Query.Mode.FLAT_HYBRID ? FLAT_HYBRID : TREE;
    }

    /** A row's value in the first column. */
    public double of(Weight weight) {
        return columns[0][weight.ordinal()];
    }

    /** The columns added up into one, each to its degree, with the rows of some signals at zero. */
    public Weights blend(double[] degrees, Set<Signal> without) {
        double[] sum = new double[ROWS.length];
        for (int row = 0; row < sum.length; row++) {
            Signal signal = ROWS[row].signal();
            for (int column = 0; column < columns.length && (signal == null || !without.contains(signal)); column++) {
                sum[row] += degrees[column] * columns[column][row];
            }
        }
        return new Weights(new double[][] {sum});
    }
}
