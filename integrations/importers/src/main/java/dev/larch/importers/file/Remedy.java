package dev.larch.importers.file;

import dev.larch.importers.json.EnumNames;
import java.io.Serializable;
import java.util.regex.Pattern;

/** An option that may get an import past a fault. It is advised only once it was seen to. */
public record Remedy(Option option, String value) implements Serializable {
    public static final Remedy SKIP_INVALID = new Remedy(Option.SKIP_INVALID, "");

    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_.=-]*+");

    /** The options that are advised. The value of {@code COLUMN} names the text. */
    public enum Option {
        COLUMN,
        DATE_ORDER,
        FORMAT,
        SKIP_INVALID
    }

    /** As it is typed. A column's name comes from the file, so it is quoted for a shell. */
    public String flag() {
        String argument = option == Option.COLUMN ? "text=" + value : value;
        String quoted = PLAIN.matcher(argument).matches() ? argument : "'" + argument.replace("'", "'\\''") + "'";
        return ("--" + EnumNames.of(option) + " " + quoted).strip();
    }
}
