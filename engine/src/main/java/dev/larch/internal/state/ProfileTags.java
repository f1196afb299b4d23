package dev.larch.internal.state;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Phase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a user has done to their profile, as tags on an entry's sources. So it is journalled, replicated, exported and
 * erased with them, by no means of its own.
 *
 * <pre>
 * profile:pinned:ID       profile:dismissed:ID
 * profile:is:constraint   on a correction, whose whole text is an entry; one for its act, its phase and each attribute
 * </pre>
 */
public final class ProfileTags {
    public static final String PINNED = "profile:pinned:";
    public static final String DISMISSED = "profile:dismissed:";
    private static final String IS = "profile:is:";

    private ProfileTags() {}

    public static boolean isMark(String tag) {
        return tag.startsWith(PINNED) || tag.startsWith(DISMISSED);
    }

    public static boolean isOwn(String tag) {
        return isMark(tag) || isCorrection(tag);
    }

    public static boolean isCorrection(String tag) {
        return tag.startsWith(IS);
    }

    public static List<String> ofCorrection(Act act, Phase phase, Set<Attribute> attributes) {
        List<String> tags = new ArrayList<>(List.of(is(act), is(phase)));
        attributes.stream().sorted().forEach(attribute -> tags.add(is(attribute)));
        return tags;
    }

    /** Those of these labels that a correction's tags name. */
    static <T extends Enum<T>> Set<T> named(List<String> tags, T[] labels) {
        return Arrays.stream(labels).filter(label -> tags.contains(is(label))).collect(Collectors.toSet());
    }

    private static String is(Enum<?> label) {
        return IS + label.name().toLowerCase(Locale.ROOT);
    }
}
