package dev.larch.importers.json;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The API's constants as users write them: {@code FLAT_HYBRID} is {@code flat-hybrid}. */
public final class EnumNames {
    private EnumNames() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> all(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(EnumNames::of).toList();
    }

    /** The constant of this name, in any letter case. */
    public static <E extends Enum<E>> E parse(Class<E> type, String name) {
        for (E constant : type.getEnumConstants()) {
            if (of(constant).equalsIgnoreCase(name.replace('_', '-'))) {
                return constant;
            }
        }
        throw new IllegalArgumentException("The %s is \"%s\"; expected one of %s."
                .formatted(type.getSimpleName().toLowerCase(Locale.ROOT), name, String.join(", ", all(type))));
    }
}
