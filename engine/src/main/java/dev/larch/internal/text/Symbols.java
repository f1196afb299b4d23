package dev.larch.internal.text;

import java.util.List;

/** The signs that change what a word means, which Unicode's word rules drop: C#, C++, A+, -18, €500. */
final class Symbols {
    private Symbols() {}

    /** The signs that belong to the end of a name, or the empty string. */
    static String suffix(CharSequence text, int start, int end) {
        char next = at(text, end);
        if (!Character.isLetter(text.charAt(end - 1)) || (next != '+' && next != '#' && next != '♯')) {
            return "";
        }
        if (next == '+' && at(text, end + 1) == '+') {
            return "++";
        }
        // "salt+pepper" and "issue#12" join two things, where "C#10" does not.
        boolean joins =
                Character.isLetter(at(text, end + 1)) || (Character.isDigit(at(text, end + 1)) && end - start > 1);
        return joins || end - start > 2 ? "" : next == '+' ? "+" : "#";
    }

    /** Adds a number again with its minus and its currency, so that it is found with them and without. */
    static void addAmount(String text, Word number, List<Word> words) {
        int start = number.start();
        int end = number.end();
        String currency = "";
        if (isCurrency(at(text, start - 1))) {
            currency = String.valueOf(text.charAt(--start));
        } else if (isCurrency(at(text, end)) || (at(text, end) == ' ' && endsAmount(text, end + 1))) {
            end += text.charAt(end) == ' ' ? 2 : 1;
            currency = String.valueOf(text.charAt(end - 1));
        }
        // In "10-18" and "COVID-19" it is a hyphen.
        boolean minus = "-−".indexOf(at(text, start - 1)) >= 0 && !Character.isLetterOrDigit(at(text, start - 2));
        if (minus || !currency.isEmpty()) {
            words.add(new Word((minus ? "-" : "") + currency + number.term(), minus ? start - 1 : start, end));
        }
    }

    private static boolean endsAmount(String text, int index) {
        return isCurrency(at(text, index)) && !Character.isDigit(at(text, index + 1));
    }

    private static boolean isCurrency(char c) {
        return Character.getType(c) == Character.CURRENCY_SYMBOL;
    }

    private static char at(CharSequence text, int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
    }
}
