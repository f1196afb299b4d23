package dev.larch.internal.recall.pack;

/** Estimates tokens without a vocabulary, erring on the high side. */
public final class Tokens {
    private static final int PARTS = 12;

    private Tokens() {}

    /** A token is four ASCII letters, two digits, one and a half other letters or one sign; an ideograph is two. */
    public static int estimate(String text) {
        long tokens = 0;
        long word = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isLetterOrDigit(c) && c < 0x800) {
                word += c >= 0x80 ? 8 : Character.isDigit(c) ? 6 : 3;
            } else {
                boolean freeSpace = c == ' ' && (i == 0 || text.charAt(i - 1) != ' ');
                tokens += (word + PARTS - 1) / PARTS + (freeSpace ? 0 : c < 0x800 ? 1 : 2);
                word = 0;
            }
        }
        return (int) Math.min(Integer.MAX_VALUE, tokens + (word + PARTS - 1) / PARTS);
    }
}
