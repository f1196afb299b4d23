package dev.larch.importers.reader;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a cell, by an apostrophe that an import takes off again. */
public final class FormulaGuard {
    private static final Pattern RISKY = Pattern.compile("\\A'*+(?:[\\t\\r\\n]|[\\s\\p{Z}\\p{Cf}]*+[=+\\-@＝＋－＠])");

    private FormulaGuard() {}

    public static String guard(String cell) {
        return RISKY.matcher(cell).lookingAt() ? "'" + cell : cell;
    }

    static String unguard(String cell) {
        return cell.startsWith("'") && RISKY.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }
}
