package dev.larch.internal.text;

import java.util.regex.Pattern;

/** Finds "not" in the main languages. Embeddings hardly notice it, and it is no index term. */
public final class Negation {
    private static final Pattern WORDS = Pattern.compile("(?iu)(?<![\\p{L}\\p{M}])"
            + "(?:not|no|never|cannot|dont|nicht|nie|kein\\p{L}{0,2}|pas|jamais|nunca|não|non|niet|geen|inte|ikke"
            + "|не|нет|değil|नहीं|لا|ليس|לא|안|못)(?![\\p{L}\\p{M}])"
            + "|n['’]t(?!\\p{L})|[不没沒無无非未않없]|아니|ない|ません|なく|ไม่");

    private Negation() {}

    public static boolean in(String text) {
        return WORDS.matcher(text).find();
    }

    /** Whether one text is negated and the other is not. */
    public static boolean differs(String one, String other) {
        return in(one) != in(other);
    }
}
